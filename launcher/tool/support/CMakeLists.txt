hotprims_library(launcher_support SOURCES child.cpp output.cpp USES prims_base)
