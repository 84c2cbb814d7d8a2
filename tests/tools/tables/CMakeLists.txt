hotprims_tests(tables-tests LABEL tools SOURCES header_test.cpp tables_test.cpp USES workshop)

# For our warnings and clang-tidy.
add_library(example_checksum OBJECT ${PROJECT_SOURCE_DIR}/examples/checksum/checksum.cpp)
target_link_libraries(example_checksum PRIVATE native_include)
