hotprims_library(launcher_doctor
  SOURCES doctor.cpp machine.cpp pacing.cpp print.cpp
  USES launcher_jdk launcher_support nlohmann_json::nlohmann_json)
add_dependencies(launcher_doctor hotprims-java hotprims-doctor-jar)
