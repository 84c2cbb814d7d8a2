add_subdirectory(support)

add_executable(hotprims-tool main.cpp)
set_target_properties(hotprims-tool PROPERTIES OUTPUT_NAME hotprims)
hotprims_self_contained(hotprims-tool)
# CLI11 reports by exceptions. They are caught in main.cpp, and never pass through our own code.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "-fexceptions;-frtti;-Os;-fno-lto")
target_compile_definitions(hotprims-tool PRIVATE HOTPRIMS_VERSION="${PROJECT_VERSION}")
target_link_libraries(hotprims-tool PRIVATE CLI11::CLI11
                      launcher_audit launcher_doctor launcher_javap launcher_live launcher_support
                      launcher_tables)
