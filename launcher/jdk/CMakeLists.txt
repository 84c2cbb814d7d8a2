hotprims_library(launcher_jdk
  SOURCES child.cpp choice.cpp jdk.cpp manifest.cpp own_files.cpp vm.cpp
  USES prims_vm)
