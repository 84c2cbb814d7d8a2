hotprims_library(launcher_java
  SOURCES arg_file.cpp arguments.cpp class_path.cpp early_checks.cpp java_main.cpp launcher_helper.cpp
          options.cpp plan.cpp reports.cpp restart.cpp trace.cpp vm_choice.cpp
  USES launcher_jdk native_include)
target_compile_definitions(launcher_java PRIVATE HOTPRIMS_VERSION="${PROJECT_VERSION}")

add_executable(hotprims-java main.cpp)
hotprims_self_contained(hotprims-java)
target_link_libraries(hotprims-java PRIVATE launcher_java)
add_dependencies(hotprims-java hotprims)

# Users run the link. launcher/jdk/own_files.cpp says why the file is named java.
set_target_properties(hotprims-java PROPERTIES
  OUTPUT_NAME java RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hotprims/bin)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK ../lib/hotprims/bin/java ${PROJECT_BINARY_DIR}/bin/hotprims-java SYMBOLIC)
