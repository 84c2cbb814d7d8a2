hotprims_library(tools_live
  SOURCES attach_mechanism.cpp commands.cpp connection.cpp process.cpp readiness.cpp
  USES launcher_jdk tools_support native_entry nlohmann_json::nlohmann_json)
