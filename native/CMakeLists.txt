add_library(native_include INTERFACE)
target_include_directories(native_include INTERFACE include)
target_link_libraries(native_include INTERFACE jni_headers)

hotprims_library(native_registry
  SOURCES registry/import_table.cpp registry/match.cpp registry/registry.cpp registry/vm_rows.cpp
  USES native_include prims_vm)

hotprims_library(native_tables
  SOURCES tables/Unsafe.cpp tables/imports.cpp tables/java_lang_Object.cpp
          tables/java_lang_Thread.cpp tables/jdk_jfr_internal_JVM.cpp
          tables/sun_management_ThreadImpl.cpp
  USES native_registry prims_jvm)

file(GLOB_RECURSE boot_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/java/boot/*.java)
set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedClasses.cmake)
add_custom_command(
  OUTPUT boot_classes.cpp
  COMMAND ${CMAKE_COMMAND} -E rm -rf boot
  COMMAND ${CMAKE_COMMAND} -E make_directory boot
  COMMAND ${HOTPRIMS_JDK}/bin/javac ${javac_flags} -d boot ${boot_sources}
  COMMAND ${CMAKE_COMMAND} -DCLASSES=boot -DOUTPUT=boot_classes.cpp -P ${embed}
  DEPENDS ${boot_sources} ${embed}
  COMMENT "Building the classes that the library holds"
  VERBATIM)

hotprims_library(native_entry
  SOURCES entry/attach.cpp entry/bind.cpp entry/bridge.cpp entry/control.cpp entry/late_tables.cpp
          entry/namesakes.cpp entry/options.cpp entry/sleep_redefinition.cpp
          entry/sleep_rewrite.cpp ${CMAKE_CURRENT_BINARY_DIR}/boot_classes.cpp
  USES native_tables)

set(export_map ${CMAKE_CURRENT_SOURCE_DIR}/entry/exports.map)
add_library(hotprims SHARED entry/exports.cpp entry/runtime.cpp)
hotprims_self_contained(hotprims)
target_link_libraries(hotprims PRIVATE native_entry)
# The VM calls into the library until the process ends, so it must never be unloaded.
target_link_options(hotprims PRIVATE
                    LINKER:--version-script=${export_map},-Bsymbolic-functions,-z,nodelete)
set_target_properties(hotprims PROPERTIES LINK_DEPENDS ${export_map})
