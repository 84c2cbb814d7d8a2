# What `cmake --install` puts where. The programs find their other files from their own folder, so
# the layout is fixed, and the tree can be moved.

include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME product)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

find_program(HOTPRIMS_HELP2MAN help2man)
find_program(HOTPRIMS_LOWDOWN lowdown)
if(NOT HOTPRIMS_HELP2MAN OR NOT HOTPRIMS_LOWDOWN)
  message(STATUS "Leaving out the man pages, which need help2man and lowdown")
endif()

# `source` is a page of docs/, or a program that has --help.
function(hotprims_man_page page source summary component)
  if(NOT HOTPRIMS_HELP2MAN OR NOT HOTPRIMS_LOWDOWN)
    return()
  endif()
  set(folder ${PROJECT_BINARY_DIR}/man/${page})
  add_custom_command(
    OUTPUT ${folder}.stamp
    COMMAND ${packaging}/man-page ${folder} ${PROJECT_VERSION} ${page} ${source} ${summary}
    COMMAND ${CMAKE_COMMAND} -E touch ${folder}.stamp
    DEPENDS ${packaging}/man-page ${source}
    COMMENT "Writing the man page ${page}"
    VERBATIM)
  add_custom_target(man-${page} ALL DEPENDS ${folder}.stamp)
  install(DIRECTORY ${folder}/ DESTINATION share/man COMPONENT ${component})
endfunction()

function(hotprims_completion program)
  install(FILES ${packaging}/completion/${program}.bash
          DESTINATION share/bash-completion/completions RENAME ${program})
  install(FILES ${packaging}/completion/${program}.zsh
          DESTINATION share/zsh/site-functions RENAME _${program})
endfunction()

# The library and the launcher.
install(TARGETS hotprims hotprims-java RUNTIME DESTINATION lib/hotprims/bin LIBRARY DESTINATION lib)
install(FILES ${PROJECT_BINARY_DIR}/bin/hotprims-java DESTINATION bin)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/hotprims)
install(DIRECTORY docs DESTINATION share/doc/hotprims)
hotprims_completion(hotprims-java)
hotprims_man_page(hotprims-java.1 ${PROJECT_SOURCE_DIR}/docs/launcher.md
                  "run a Java program with precise waits" product)
hotprims_man_page(hotprims-options.7 ${PROJECT_SOURCE_DIR}/docs/options.md
                  "the options of libhotprims.so" product)

# The jar.
set(maven_install ${PROJECT_BINARY_DIR}/bin/hotprims-maven-install)
install(FILES ${PROJECT_BINARY_DIR}/lib/hotprims.jar DESTINATION lib)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/hotprims/maven DESTINATION share/hotprims)
install(PROGRAMS ${maven_install} DESTINATION bin)
hotprims_man_page(hotprims-maven-install.1 ${maven_install}
                  "put hotprims.jar into the local Maven repository" product)

# The header and its CMake package.
add_library(header INTERFACE)
target_compile_features(header INTERFACE cxx_std_20)
install(TARGETS header EXPORT hotprims-targets INCLUDES DESTINATION include)
install(DIRECTORY native/include/hotprims DESTINATION include)
install(EXPORT hotprims-targets NAMESPACE hotprims:: DESTINATION share/cmake/hotprims)
write_basic_package_version_file(hotprims-config-version.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/hotprims-config.cmake cmake/hotprims-jdk.cmake
              ${PROJECT_BINARY_DIR}/hotprims-config-version.cmake
        DESTINATION share/cmake/hotprims)

if(HOTPRIMS_TOOLS)
  install(TARGETS hotprims-tool RUNTIME DESTINATION bin)
  install(FILES ${PROJECT_BINARY_DIR}/share/hotprims/hotprims-doctor.jar DESTINATION share/hotprims)
  hotprims_completion(hotprims)
  hotprims_man_page(hotprims.1 $<TARGET_FILE:hotprims-tool>
                    "tools for precise waits, class files and JNI libraries" product)
endif()

# The conformance suite.
if(BUILD_TESTING)
  install(PROGRAMS ${packaging}/hotprims-conformance DESTINATION bin COMPONENT conformance)
  install(FILES ${PROJECT_BINARY_DIR}/java/hotprims-conformance.jar
          DESTINATION lib/hotprims COMPONENT conformance)
  install(TARGETS embedder first_load_agent injector needs-jawt needs-net needs-sctp probe
                  sanitized-child self_calling_agent static_tls_agent filtered another_loop
                  shaded_netty_transport_native_epoll
          DESTINATION lib/hotprims/native COMPONENT conformance)
  hotprims_man_page(hotprims-conformance.1 ${packaging}/hotprims-conformance
                    "check that hotprims leaves a JDK's behaviour as it was" conformance)
endif()
