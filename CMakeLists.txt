cmake_minimum_required(VERSION 3.22)
project(hotprims VERSION 0.1.0 LANGUAGES CXX)

option(BUILD_TESTING "Build the tests, the conformance suite and the benchmarks" ON)
option(HOTPRIMS_WERROR "Treat compiler warnings as errors" OFF)
set(HOTPRIMS_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/Compile.cmake)
include(cmake/Jdk.cmake)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Threads REQUIRED)

add_subdirectory(prims)
add_subdirectory(native)
add_subdirectory(launcher)
add_subdirectory(java)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
