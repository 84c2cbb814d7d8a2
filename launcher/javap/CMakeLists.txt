add_subdirectory(listing)

hotprims_library(launcher_javap
  SOURCES arguments.cpp console.cpp finder.cpp found.cpp javap.cpp search_path.cpp url.cpp
  USES launcher_classes launcher_java launcher_javap_listing launcher_support OpenSSL::Crypto)
