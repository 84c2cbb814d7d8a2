# A JNI library with a checked table:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=<where hotprims is installed>
#   cmake --build build
#   java -cp build/checksum.jar -Djava.library.path=build example.Checksum Wikipedia

cmake_minimum_required(VERSION 4.4)
project(checksum LANGUAGES CXX)

find_package(hotprims REQUIRED CONFIG)
find_package(Java REQUIRED COMPONENTS Development)
include(UseJava)

add_jar(checksum-jar Checksum.java OUTPUT_NAME checksum)

add_library(checksum MODULE checksum.cpp)
target_link_libraries(checksum PRIVATE hotprims::header)
