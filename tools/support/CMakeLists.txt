hotprims_library(tools_support SOURCES output.cpp scratch_folder.cpp USES launcher_jdk)
