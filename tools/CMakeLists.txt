foreach(folder classfile support classes javap audit tables doctor live)
  add_subdirectory(${folder})
endforeach()

add_executable(hotprims-tool main.cpp)
set_target_properties(hotprims-tool PROPERTIES OUTPUT_NAME hotprims)
hotprims_self_contained(hotprims-tool)
# CLI11 reports by exceptions. They are caught in main.cpp, and never pass through our own code.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "-fexceptions;-frtti;-Os;-fno-lto")
target_compile_definitions(hotprims-tool PRIVATE HOTPRIMS_VERSION="${PROJECT_VERSION}")
target_link_libraries(hotprims-tool PRIVATE CLI11::CLI11
                      tools_audit tools_doctor tools_javap tools_live tools_support
                      tools_tables)
