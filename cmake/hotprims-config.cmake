# find_package(hotprims) gives hotprims::header: the typed native table, C++20 and jni.h.

if(TARGET hotprims::header)
  return()
endif()

# A project that has found JNI for itself keeps that jni.h.
if(NOT TARGET JNI::JNI)
  include(${CMAKE_CURRENT_LIST_DIR}/hotprims-jdk.cmake)
  if(NOT HOTPRIMS_JDK)
    set(hotprims_FOUND FALSE)
    set(hotprims_NOT_FOUND_MESSAGE "hotprims needs a JDK's jni.h. Set JAVA_HOME, or put javac on PATH.")
    return()
  endif()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/hotprims-targets.cmake)
if(TARGET JNI::JNI)
  target_link_libraries(hotprims::header INTERFACE JNI::JNI)
else()
  target_include_directories(hotprims::header INTERFACE ${HOTPRIMS_JNI_INCLUDES})
endif()
