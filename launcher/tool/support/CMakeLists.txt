hotprims_library(launcher_support SOURCES child.cpp output.cpp scratch_folder.cpp USES prims_os)
