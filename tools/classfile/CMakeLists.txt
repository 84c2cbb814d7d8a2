hotprims_library(tools_classfile
  SOURCES annotations.cpp attributes.cpp checks.cpp class_file.cpp constant_pool.cpp instructions.cpp
          modified_utf8.cpp signature.cpp
  USES prims_base)
