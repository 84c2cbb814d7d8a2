# What CPack makes of the installed tree: one .tar.gz, and .deb files. The conformance suite has a
# .deb of its own, since it needs JUnit and the ASan run time, which no server should have to carry.

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME
    hotprims-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}${HOTPRIMS_PACKAGE_SUFFIX})
set(CPACK_PACKAGE_CONTACT hotprims CACHE STRING "The Maintainer field of the .deb files")
set(CPACK_PACKAGE_VENDOR hotprims)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Staging.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_PRODUCT_PACKAGE_NAME hotprims)
# Many JDKs come from outside dpkg, so none is required.
set(CPACK_DEBIAN_PRODUCT_PACKAGE_SUGGESTS "default-jre-headless | java8-runtime-headless")
set(CPACK_DEBIAN_PRODUCT_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/triggers)
set(CPACK_DEBIAN_PRODUCT_DESCRIPTION
"A native library that makes Thread.sleep, parkNanos and Object.wait end on
time on HotSpot, with a drop-in java launcher, tools for class files and JNI
libraries, and a C++ header for typed JNI tables.")

set(CPACK_DEBIAN_CONFORMANCE_PACKAGE_NAME hotprims-conformance)
set(CPACK_DEBIAN_CONFORMANCE_PACKAGE_DEPENDS
    "hotprims (= ${PROJECT_VERSION}), junit4, libhamcrest-java")
set(CPACK_DEBIAN_CONFORMANCE_PACKAGE_RECOMMENDS
    "default-jdk-headless | java8-sdk-headless, faketime")
set(CPACK_DEBIAN_CONFORMANCE_DESCRIPTION
"The conformance suite, which runs the same cases on a stock JDK and with
hotprims loaded in each of its ways.")

include(CPack)
