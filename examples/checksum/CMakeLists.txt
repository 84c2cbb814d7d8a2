# A JNI library with a checked table:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=<where hotprims is installed>
#   cmake --build build
#   java -cp build/checksum.jar -Djava.library.path=build example.Checksum Wikipedia

cmake_minimum_required(VERSION 3.22)
project(checksum LANGUAGES CXX)

find_package(hotprims REQUIRED CONFIG)
find_package(Java REQUIRED COMPONENTS Development)
include(UseJava)

add_jar(checksum-jar Checksum.java OUTPUT_NAME checksum)

# jni.h lies beside javac. FindJNI would want AWT too, which a headless JDK lacks.
file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
cmake_path(GET javac PARENT_PATH jdk_bin)

add_library(checksum MODULE checksum.cpp)
target_include_directories(checksum SYSTEM PRIVATE ${jdk_bin}/../include ${jdk_bin}/../include/linux)
target_link_libraries(checksum PRIVATE hotprims::header)
