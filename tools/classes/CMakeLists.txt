hotprims_library(tools_classes
  SOURCES archive.cpp folder.cpp image.cpp inflate.cpp manifest.cpp open.cpp source.cpp zip.cpp
  USES launcher_jdk tools_classfile prims_os PkgConfig::libdeflate)
