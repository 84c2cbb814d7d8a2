hotprims_tests(doctor-tests LABEL tools SOURCES doctor_test.cpp USES tools_doctor)
target_compile_definitions(doctor-tests PRIVATE
  HOTPRIMS_TOOL="$<TARGET_FILE:hotprims-tool>" HOTPRIMS_JDK="${HOTPRIMS_JDK}")
add_dependencies(doctor-tests hotprims-tool)
