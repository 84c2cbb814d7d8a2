hotprims_tests(tables-tests LABEL tools SOURCES tables_test.cpp USES workshop)

# The example is built against this package, which has the header where it lies in the source.
set(package ${CMAKE_CURRENT_BINARY_DIR}/package)
file(CONFIGURE OUTPUT ${package}/hotprims-config.cmake @ONLY CONTENT [[
add_library(hotprims::header INTERFACE IMPORTED)
target_include_directories(hotprims::header INTERFACE "@PROJECT_SOURCE_DIR@/native/include")
target_compile_features(hotprims::header INTERFACE cxx_std_20)
]])
target_compile_definitions(tables-tests PRIVATE HOTPRIMS_PACKAGE="${package}")

# For our warnings and clang-tidy.
add_library(example_checksum OBJECT ${PROJECT_SOURCE_DIR}/examples/checksum/checksum.cpp)
target_link_libraries(example_checksum PRIVATE native_include)
