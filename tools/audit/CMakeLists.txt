hotprims_library(tools_audit
  SOURCES audit.cpp check.cpp class_index.cpp elf_file.cpp elf_linkage.cpp elf_pointers.cpp
          inputs.cpp jni_name.cpp kotlin_names.cpp library.cpp loader.cpp loading.cpp
          real_load.cpp target.cpp near_miss.cpp on_load.cpp orphan_rows.cpp platform.cpp
          platform_linker.cpp processor.cpp reader.cpp report.cpp report_json.cpp row_owners.cpp
          strings.cpp table_links.cpp table_rows.cpp ties.cpp vm_natives.cpp
  USES tools_classes tools_support native_registry PkgConfig::libelf)
target_link_libraries(tools_audit PRIVATE nlohmann_json::nlohmann_json)
