# lib/hotprims.jar, and what a Maven repository holds beside it.

include(ExternalProject)

set(work ${PROJECT_BINARY_DIR}/java/api.dir)
set(jar ${PROJECT_BINARY_DIR}/lib/hotprims.jar)
set(maven ${PROJECT_BINARY_DIR}/share/hotprims/maven)
set(api ${PROJECT_SOURCE_DIR}/java/api)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${api}/*.java)

# Has the jar carry `library`, which `strip` understands.
macro(hotprims_carry processor library strip)
  set(folder ${work}/classes/hotprims/linux-${processor})
  list(APPEND carry COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                    COMMAND ${strip} -o ${folder}/libhotprims.so ${library})
  list(APPEND libraries ${library})
endmacro()

if(NOT CMAKE_STRIP)
  message(FATAL_ERROR "The jar needs strip. Install binutils, and remove ${PROJECT_BINARY_DIR}.")
endif()
hotprims_carry(${CMAKE_SYSTEM_PROCESSOR} $<TARGET_FILE:hotprims> ${CMAKE_STRIP})

# The library for the other processor is a small build of its own.
set(other x86_64 aarch64)
list(REMOVE_ITEM other ${CMAKE_SYSTEM_PROCESSOR})
set(HOTPRIMS_OTHER_CXX "" CACHE FILEPATH "A cross-compiler for the jar's library for ${other}")
if(HOTPRIMS_OTHER_CXX)
  set(HOTPRIMS_OTHER_TREE ${PROJECT_BINARY_DIR}/library-for-${other}
      CACHE PATH "Where to build that library. Builds with one cross-compiler may share it.")
  set(tree ${HOTPRIMS_OTHER_TREE})
  ExternalProject_Add(other-library
    SOURCE_DIR ${PROJECT_SOURCE_DIR} PREFIX other-library BINARY_DIR ${tree}
    CMAKE_ARGS --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=${other}
               -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=${HOTPRIMS_OTHER_CXX}
               -DBUILD_TESTING=OFF -DHOTPRIMS_TOOLS=OFF
    BUILD_COMMAND ${CMAKE_COMMAND} --build ${tree} --target hotprims
    BUILD_ALWAYS ON BUILD_BYPRODUCTS ${tree}/lib/libhotprims.so INSTALL_COMMAND "")
  string(REGEX REPLACE "g\\+\\+$" strip other_strip ${HOTPRIMS_OTHER_CXX})
  hotprims_carry(${other} ${tree}/lib/libhotprims.so ${other_strip})
elseif(NOT CMAKE_CROSSCOMPILING)
  message(WARNING "hotprims.jar will have no library for ${other}. Set HOTPRIMS_OTHER_CXX to a "
                  "cross-compiler, as scripts/build does if it finds micromamba, mamba or conda.")
endif()

file(CONFIGURE OUTPUT ${work}/manifest CONTENT "Automatic-Module-Name: hotprims
Premain-Class: hotprims.Agent
Implementation-Title: hotprims
Implementation-Version: ${PROJECT_VERSION}
")

add_custom_command(
  OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${work}/classes
  ${carry}
  COMMAND ${HOTPRIMS_JDK}/bin/javac ${javac_flags} -d ${work}/classes ${sources}
  COMMAND ${HOTPRIMS_JDK}/bin/jar cfm ${jar} ${work}/manifest -C ${work}/classes .
  DEPENDS ${sources} ${libraries} ${work}/manifest
  COMMENT "Building hotprims.jar"
  VERBATIM)

configure_file(${PROJECT_SOURCE_DIR}/packaging/pom.xml ${maven}/hotprims.pom @ONLY)
configure_file(${PROJECT_SOURCE_DIR}/packaging/hotprims-maven-install
               ${PROJECT_BINARY_DIR}/bin/hotprims-maven-install @ONLY)
add_custom_command(
  OUTPUT ${maven}/hotprims-sources.jar ${maven}/hotprims-javadoc.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${work}/javadoc
  COMMAND ${HOTPRIMS_JDK}/bin/javadoc -quiet -notimestamp -noindex -encoding UTF-8 -d ${work}/javadoc ${sources}
  COMMAND ${HOTPRIMS_JDK}/bin/jar cf ${maven}/hotprims-javadoc.jar -C ${work}/javadoc .
  COMMAND ${HOTPRIMS_JDK}/bin/jar cf ${maven}/hotprims-sources.jar -C ${api} .
  DEPENDS ${sources}
  COMMENT "Building the jars of its sources and Javadoc"
  VERBATIM)

add_custom_target(hotprims-jar ALL DEPENDS ${jar} ${maven}/hotprims-javadoc.jar)
