# Another library writes the archives that we read.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
hotprims_tests(classes-tests LABEL native SOURCES classes_test.cpp USES tools_classes PkgConfig::libzip)
