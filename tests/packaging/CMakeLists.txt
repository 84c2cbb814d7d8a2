hotprims_jar(app SOURCES app MANIFEST "Main-Class: com.example.Main")
add_library(codec MODULE codec.cpp)
target_link_libraries(codec PRIVATE jni_headers)
target_link_options(codec PRIVATE LINKER:--as-needed)
set_target_properties(codec PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

function(installed_test name)
  add_test(NAME Installed.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(Installed.${name} PROPERTIES
    LABELS installed TIMEOUT 300 ENVIRONMENT JAVA_HOME=${HOTPRIMS_JDK})
endfunction()

installed_test(RunsAProgramByEachWayIn ways_in)
installed_test(PutsTheJarIntoAMavenRepository maven)
installed_test(BuildsTheExampleInAnOutsideProject outside_project)
installed_test(RunsTheConformanceSuite conformance)
installed_test(HasEachOptionInAManPage man_pages)
installed_test(CompletesInBash completion bash)
installed_test(CompletesInZsh completion zsh)
installed_test(RunsTheExamplesOfTheManual manual)
installed_test(FailsAnExampleThatIsWrong wrong_examples)
