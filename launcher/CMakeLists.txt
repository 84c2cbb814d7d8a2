hotprims_library(launcher_java
  SOURCES java/class_path.cpp java/command_line.cpp java/jar.cpp java/jdk.cpp
          java/launcher_helper.cpp java/run.cpp
  USES prims_vm)

add_executable(hotprims-java java/main.cpp)
hotprims_self_contained(hotprims-java)
target_link_libraries(hotprims-java PRIVATE launcher_java)
add_dependencies(hotprims-java hotprims)
