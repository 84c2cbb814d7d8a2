# The JDK to build with. What it builds runs on every supported JDK.

include(${CMAKE_CURRENT_LIST_DIR}/hotprims-jdk.cmake)
if(NOT HOTPRIMS_JDK)
  message(FATAL_ERROR "Found no JDK. Set JAVA_HOME, or put javac on PATH.")
endif()

add_library(jni_headers INTERFACE)
target_include_directories(jni_headers SYSTEM INTERFACE ${HOTPRIMS_JNI_INCLUDES})

if(EXISTS ${HOTPRIMS_JDK}/lib/modules)
  set(javac_flags --release 8)
endif()
# -options, -path and -classfile would only complain that Java 8 is old, of other jars' manifests,
# and of annotations that other jars use and do not ship.
list(APPEND javac_flags -encoding UTF-8 -g -Xlint:all,-options,-path,-classfile)
if(HOTPRIMS_WERROR)
  list(APPEND javac_flags -Werror)
endif()

# Builds build/java/<name>.jar, for Java 8, from all Java sources under the folders in SOURCES.
# RESOURCES is a folder, and then the files within it that the jar is to hold too.
function(hotprims_jar name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;RESOURCES;USES;MANIFEST")
  list(TRANSFORM ARG_SOURCES APPEND /*.java)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARG_SOURCES})
  set(jar ${PROJECT_BINARY_DIR}/java/${name}.jar)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${name}.dir)

  list(POP_FRONT ARG_RESOURCES folder)
  foreach(file ${ARG_RESOURCES})
    list(APPEND resource_flags -C ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${file})
    list(APPEND resources ${folder}/${file})
  endforeach()

  if(ARG_USES)
    # On another machine, copies beside the jar serve as well.
    list(TRANSFORM ARG_USES REPLACE ".*/" "" OUTPUT_VARIABLE beside)
    string(JOIN "\n  " jars ${ARG_USES} ${beside})
    list(APPEND ARG_MANIFEST "Class-Path: ${jars}")
  endif()
  list(JOIN ARG_MANIFEST "\n" manifest)
  file(CONFIGURE OUTPUT ${work}/manifest CONTENT "${manifest}\n")
  list(PREPEND ARG_USES ${work}/classes)
  list(JOIN ARG_USES ":" class_path)

  add_custom_command(
    OUTPUT ${jar}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${work}/classes
    COMMAND ${CMAKE_COMMAND} -E make_directory ${work}/classes
    COMMAND ${HOTPRIMS_JDK}/bin/javac ${javac_flags} -cp ${class_path} -d ${work}/classes ${sources}
    COMMAND ${HOTPRIMS_JDK}/bin/jar cfm ${jar} ${work}/manifest -C ${work}/classes .
            ${resource_flags}
    DEPENDS ${sources} ${resources} ${work}/manifest
    COMMENT "Building ${name}.jar"
    VERBATIM)
  add_custom_target(${name}-jar ALL DEPENDS ${jar})
endfunction()
