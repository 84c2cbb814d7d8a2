hotprims_tests(tool-tests LABEL tools SOURCES tool_test.cpp USES workshop)
hotprims_tests(in-order-tests LABEL native SOURCES in_order_test.cpp USES launcher_support)
