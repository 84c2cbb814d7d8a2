hotprims_tests(classes-tests LABEL native SOURCES classes_test.cpp USES tools_classes)
