hotprims_library(tools_javap_listing
  SOURCES annotations.cpp attributes.cpp code.cpp constants.cpp declarations.cpp flags.cpp
          java_text.cpp lines.cpp module.cpp
  USES tools_classfile PkgConfig::libutf8proc)
