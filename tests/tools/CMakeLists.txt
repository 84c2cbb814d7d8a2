hotprims_tests(tool-tests LABEL tools SOURCES main_test.cpp USES workshop)
hotprims_tests(tool-support-tests LABEL native
  SOURCES classfile/classfile_test.cpp support/in_order_test.cpp
  USES tools_classfile tools_support)

foreach(folder audit classes doctor javap tables)
  add_subdirectory(${folder})
endforeach()
