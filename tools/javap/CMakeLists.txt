add_subdirectory(listing)

hotprims_library(tools_javap
  SOURCES arguments.cpp console.cpp finder.cpp found.cpp javap.cpp search_path.cpp url.cpp
  USES tools_classes launcher_java tools_javap_listing tools_support OpenSSL::Crypto)
