hotprims_library(tools_doctor
  SOURCES doctor.cpp machine.cpp pacing.cpp print.cpp
  USES launcher_jdk tools_support nlohmann_json::nlohmann_json)
add_dependencies(tools_doctor hotprims-java hotprims-doctor-jar)
