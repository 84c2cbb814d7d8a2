hotprims_tests(classes-tests LABEL native SOURCES classes_test.cpp USES launcher_classes)
add_dependencies(native-tests classes-tests)  # so that the sanitizers' preset builds it
