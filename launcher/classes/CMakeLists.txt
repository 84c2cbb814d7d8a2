hotprims_library(launcher_classes
  SOURCES archive.cpp folder.cpp image.cpp inflate.cpp manifest.cpp open.cpp source.cpp
  USES launcher_jdk native_classfile prims_os PkgConfig::libzip PkgConfig::libdeflate)
