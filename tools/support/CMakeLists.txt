hotprims_library(tools_support SOURCES output.cpp scratch_folder.cpp text.cpp
                 USES launcher_jdk tools_classfile)
