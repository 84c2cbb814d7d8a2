hotprims_jar(hotprims-demo SOURCES common demo MANIFEST "Main-Class: hotprims.demo.Demo")

if(NOT BUILD_TESTING)
  return()
endif()

foreach(jar junit4 hamcrest guava disruptor)
  find_file(HOTPRIMS_${jar}_JAR ${jar}.jar PATHS /usr/share/java REQUIRED)
endforeach()

hotprims_jar(hotprims-bench
  SOURCES common bench
  USES ${HOTPRIMS_guava_JAR} ${HOTPRIMS_disruptor_JAR}
  MANIFEST "Main-Class: hotprims.bench.Compare")
