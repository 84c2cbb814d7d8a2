hotprims_library(launcher_java
  SOURCES arg_file.cpp arguments.cpp class_path.cpp early_checks.cpp java_main.cpp launcher_helper.cpp
          library_path.cpp options.cpp plan.cpp reports.cpp trace.cpp vm_choice.cpp
  USES launcher_jdk native_include)
target_compile_definitions(launcher_java PRIVATE HOTPRIMS_VERSION="${PROJECT_VERSION}")

add_executable(hotprims-java main.cpp)
hotprims_self_contained(hotprims-java)
target_link_libraries(hotprims-java PRIVATE launcher_java)
add_dependencies(hotprims-java hotprims)
