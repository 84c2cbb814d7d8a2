# Optimising test code doubles the time to compile it. The product under test stays optimised.
add_compile_options(-O0)

if(CMAKE_CROSSCOMPILING)
  # Debian's GoogleTest is built for the host only, but comes with its source.
  set(INSTALL_GTEST OFF)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.10)
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
  if(NOT TARGET GTest::gmock_main)
    add_library(GTest::gmock_main ALIAS gmock_main)
  endif()
else()
  find_package(GTest REQUIRED CONFIG)
endif()
include(GoogleTest)

# The label says how scripts/test runs them: see docs/testing.md. The target label-<LABEL> builds
# all that have it.
function(hotprims_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "LABEL" "SOURCES;USES")
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_USES} GTest::gmock_main)
  hotprims_precompile(${name} tests <gmock/gmock.h> <thread>)
  target_compile_definitions(${name} PRIVATE HOTPRIMS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${ARG_LABEL} TIMEOUT 120
                       DISCOVERY_TIMEOUT 60)
  if(NOT TARGET label-${ARG_LABEL})
    add_custom_target(label-${ARG_LABEL})
  endif()
  add_dependencies(label-${ARG_LABEL} ${name})
endfunction()

hotprims_tests(prims-tests LABEL prims
  SOURCES prims/jvm/waits_test.cpp prims/ledger/ledger_test.cpp prims/observe/status_test.cpp
          prims/os/load_test.cpp prims/os/mailbox_test.cpp prims/policy/budget_test.cpp
          prims/policy/cadence_test.cpp prims/policy/fast_yield_test.cpp
          prims/policy/hand_offs_test.cpp prims/policy/heartbeat_test.cpp
          prims/policy/policy_test.cpp prims/policy/room_test.cpp prims/wait/hand_off_test.cpp
          prims/wait/io_waits_test.cpp prims/wait/staged_wait_test.cpp
          prims/wait/succession_test.cpp prims/wait/wait_test.cpp
  USES prims_jvm)

hotprims_tests(native-tests LABEL native
  SOURCES launcher/java_test.cpp native/options_test.cpp native/sleep_rewrite_test.cpp
          native/table_test.cpp
  USES launcher_java native_entry)

# These start the JDK that JAVA_HOME names when they run.
hotprims_tests(vm-tests LABEL vm SOURCES native/registry_vm_test.cpp USES embedded_vm native_entry)

add_test(NAME Row.WithTheWrongDescriptorDoesNotCompile
  COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DDESCRIPTOR="\(I\)V"
          -I${PROJECT_SOURCE_DIR}/native/include
          -I${HOTPRIMS_JDK}/include -I${HOTPRIMS_JDK}/include/linux
          ${CMAKE_CURRENT_SOURCE_DIR}/native/one_row.cpp)
set_tests_properties(Row.WithTheWrongDescriptorDoesNotCompile PROPERTIES
  PASS_REGULAR_EXPRESSION the_descriptor_does_not_fit_the_function LABELS native)
add_library(one_row OBJECT native/one_row.cpp)
target_compile_definitions(one_row PRIVATE DESCRIPTOR="\(J\)V")
target_link_libraries(one_row PRIVATE native_include)

if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME Library.IsSelfContainedAndRunsNothingAtLoad
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/native/check-library $<TARGET_FILE:hotprims>)
  set(mock_jdk ${CMAKE_CURRENT_SOURCE_DIR}/native/mock_jdk/check $<TARGET_FILE:hotprims>)
  add_test(NAME Library.StepsAsideOnAnotherVm COMMAND ${mock_jdk} gcc "this VM is not HotSpot")
  add_test(NAME Library.StepsAsideUnderMusl COMMAND ${mock_jdk} musl-gcc
           "this JDK runs on musl or another C library, and hotprims needs glibc")
  set_tests_properties(Library.IsSelfContainedAndRunsNothingAtLoad Library.StepsAsideOnAnotherVm
                       Library.StepsAsideUnderMusl PROPERTIES LABELS native)
endif()
# For the linter. The check builds these itself.
add_library(mock_jdk OBJECT
            native/mock_jdk/java.cpp native/mock_jdk/libjava.cpp native/mock_jdk/libjvm.cpp)

hotprims_library(embedded_vm SOURCES support/embedded_vm.cpp USES launcher_jdk)
set_target_properties(embedded_vm PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)  # Those are for -O2.

add_test(NAME Layers.EachPlantedFaultIsFound
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers/plant-faults)
set_tests_properties(Layers.EachPlantedFaultIsFound PROPERTIES LABELS tools)

add_test(NAME Model.NoInterleavingLosesAWakeUp COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/model/check)
set_tests_properties(Model.NoInterleavingLosesAWakeUp PROPERTIES LABELS tools)

if(NOT HOTPRIMS_TOOLS)
  return()
endif()

# What support/workshop.hpp needs.
hotprims_jar(call-natives SOURCES support/java)
add_library(workshop INTERFACE)
target_link_libraries(workshop INTERFACE tools_support tools_classfile prims_os)
target_compile_definitions(workshop INTERFACE
  HOTPRIMS_TOOL="$<TARGET_FILE:hotprims-tool>" HOTPRIMS_CXX="${CMAKE_CXX_COMPILER}"
  HOTPRIMS_CMAKE="${CMAKE_COMMAND}" HOTPRIMS_JDK="${HOTPRIMS_JDK}"
  HOTPRIMS_ORACLE_JAR="${PROJECT_BINARY_DIR}/java/call-natives.jar")
add_dependencies(workshop call-natives-jar hotprims-tool hotprims)

add_subdirectory(fuzz)
add_subdirectory(tools)

if(NOT HOTPRIMS_SANITIZE)
  add_subdirectory(packaging)
endif()
