hotprims_library(launcher_jdk SOURCES jdk.cpp own_files.cpp vm.cpp USES prims_vm)
