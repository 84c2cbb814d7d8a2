# Sets HOTPRIMS_JDK and HOTPRIMS_JNI_INCLUDES from JAVA_HOME, or else from the javac on PATH.
# FindJNI is of no use, since it fails on a headless JDK. The installed CMake package uses this too.

find_program(HOTPRIMS_JAVAC javac HINTS ENV JAVA_HOME PATH_SUFFIXES bin)
if(HOTPRIMS_JAVAC)
  get_filename_component(HOTPRIMS_JDK ${HOTPRIMS_JAVAC} REALPATH)
  get_filename_component(HOTPRIMS_JDK ${HOTPRIMS_JDK}/../.. ABSOLUTE)
  set(HOTPRIMS_JNI_INCLUDES ${HOTPRIMS_JDK}/include ${HOTPRIMS_JDK}/include/linux)
endif()
