hotprims_jar(hotprims-demo SOURCES common demo pacer MANIFEST "Main-Class: hotprims.demo.Demo")

# `hotprims doctor` runs the demo's loops, and looks for them where they are once installed.
hotprims_jar(hotprims-pacer SOURCES pacer MANIFEST "Main-Class: hotprims.pacer.Pacer")
set(doctor_jar ${PROJECT_BINARY_DIR}/share/hotprims/hotprims-doctor.jar)
add_custom_command(OUTPUT ${doctor_jar} DEPENDS ${PROJECT_BINARY_DIR}/java/hotprims-pacer.jar
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_BINARY_DIR}/java/hotprims-pacer.jar ${doctor_jar})
add_custom_target(hotprims-doctor-jar ALL DEPENDS ${doctor_jar} hotprims-pacer-jar)

if(NOT BUILD_TESTING)
  return()
endif()

set(bench_jars disruptor gson guava logback-classic logback-core reactive-streams rxjava slf4j-api
    jctools-core jetty9-http jetty9-io jetty9-server jetty9-util netty-buffer netty-common
    netty-resolver netty-transport netty-transport-native-epoll netty-transport-native-unix-common
    servlet-api tomcat9-annotations-api tomcat9-api tomcat9-catalina tomcat9-coyote
    tomcat9-jaspic-api tomcat9-jni tomcat9-juli tomcat9-util tomcat9-util-scan)
foreach(jar junit4 hamcrest ${bench_jars})
  find_file(HOTPRIMS_${jar}_JAR ${jar}.jar PATHS /usr/share/java REQUIRED)
endforeach()

foreach(jar ${bench_jars})
  list(APPEND bench_uses ${HOTPRIMS_${jar}_JAR})
endforeach()
hotprims_jar(hotprims-bench
  SOURCES common bench
  USES ${bench_uses}
  MANIFEST "Main-Class: hotprims.bench.Bench")

# The least program, for timing start-up.
hotprims_jar(hotprims-empty SOURCES empty
  MANIFEST "Main-Class: hotprims.empty.Nothing" "Premain-Class: hotprims.empty.Nothing")

hotprims_jar(hotprims-conformance
  SOURCES common conformance
  RESOURCES conformance hotprims/conformance/command-lines.txt
  USES ${HOTPRIMS_junit4_JAR} ${HOTPRIMS_hamcrest_JAR}
  MANIFEST "Main-Class: hotprims.conformance.Matrix"
           "Premain-Class: hotprims.conformance.programs.RetransformingAgent"
           "Can-Retransform-Classes: true")

if(HOTPRIMS_SANITIZE)
  return()
endif()

# The suite's native helpers go in build/java/native.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/native)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/native)

add_library(probe SHARED conformance/native/probe.cpp)
hotprims_self_contained(probe)
target_link_libraries(probe PRIVATE native_registry)

add_executable(embedder conformance/native/embedder.cpp)
hotprims_self_contained(embedder)
target_link_libraries(embedder PRIVATE embedded_vm)

add_executable(sanitized-child conformance/native/sanitized_child.cpp)
# A cross-linker does not find the libraries that libasan needs.
target_link_options(sanitized-child PRIVATE -fsanitize=address LINKER:--allow-shlib-undefined)

add_executable(filtered conformance/native/filtered.cpp)

# Stand-ins for other people's tools.
foreach(name first_load_agent injector self_calling_agent static_tls_agent)
  add_library(${name} SHARED conformance/native/${name}.cpp)
  target_link_libraries(${name} PRIVATE jni_headers)
endforeach()

foreach(name shaded_netty_transport_native_epoll another_loop)
  add_library(${name} SHARED conformance/native/event_loop.cpp)
  target_link_libraries(${name} PRIVATE jni_headers)
endforeach()

# JNI libraries that need one of the JDK's own, and have no path to it. They link with stand-ins.
foreach(name net sctp jawt)
  add_library(stand-in-${name} SHARED conformance/native/empty.cpp)
  set_target_properties(stand-in-${name} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/stand-ins)
  add_library(needs-${name} SHARED conformance/native/empty.cpp)
  target_link_libraries(needs-${name} PRIVATE -Wl,--no-as-needed stand-in-${name})
  set_target_properties(needs-${name} PROPERTIES SKIP_BUILD_RPATH ON)
endforeach()
