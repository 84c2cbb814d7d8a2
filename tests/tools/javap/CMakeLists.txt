hotprims_tests(javap-tests LABEL native
  SOURCES listing_test.cpp
  USES tools_classes tools_javap_listing)

add_test(NAME Javap.AnswersCommandLinesAsTheJdkDoes
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command-lines $<TARGET_FILE:hotprims-tool>)
add_test(NAME Javap.ListsASampleOfRealClassesAsTheJdkDoes
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/compare-javap --every 50 --tool $<TARGET_FILE:hotprims-tool>)
set_tests_properties(
  Javap.AnswersCommandLinesAsTheJdkDoes Javap.ListsASampleOfRealClassesAsTheJdkDoes
  PROPERTIES LABELS tools SKIP_RETURN_CODE 77 TIMEOUT 300)
