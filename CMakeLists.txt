cmake_minimum_required(VERSION 4.4)
project(hotprims VERSION 0.5.1 LANGUAGES CXX
        DESCRIPTION "precise waits and fast hand-offs for an unmodified JDK")

option(BUILD_TESTING "Build the tests, the conformance suite and the benchmarks" ON)
option(HOTPRIMS_TOOLS "Build the hotprims command, which needs further libraries" ON)
option(HOTPRIMS_WERROR "Treat compiler warnings as errors" "$ENV{HOTPRIMS_WERROR}")
set(HOTPRIMS_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/Compile.cmake)
include(cmake/Jdk.cmake)
# Only Boost's headers are used, so the build machine's own serve any target.
file(GLOB host_packages /usr/lib/*-linux-gnu/cmake)
find_package(Boost 1.74 REQUIRED CONFIG PATHS ${host_packages})
# A compiler with system headers of its own does not look there, and must not take libc's from there.
get_target_property(boost_folder Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
set_target_properties(Boost::headers PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "" INTERFACE_COMPILE_OPTIONS -idirafter${boost_folder})
find_package(Threads REQUIRED)
if(HOTPRIMS_TOOLS)
  include(cmake/ToolLibraries.cmake)
endif()

add_subdirectory(prims)
add_subdirectory(native)
add_subdirectory(launcher)
if(HOTPRIMS_TOOLS)
  add_subdirectory(tools)
endif()
if(NOT HOTPRIMS_SANITIZE)
  include(cmake/Jar.cmake)
endif()
add_subdirectory(java)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(bench)
  endif()
endif()

if(NOT HOTPRIMS_SANITIZE)
  include(cmake/Install.cmake)
  include(cmake/Package.cmake)
endif()
