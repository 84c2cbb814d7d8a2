find_package(benchmark REQUIRED CONFIG)

add_executable(hotprims-bench lateness.cpp main.cpp native_bench.cpp vm_bench.cpp)
target_link_libraries(hotprims-bench PRIVATE embedded_vm prims_jvm benchmark::benchmark)
target_compile_definitions(hotprims-bench PRIVATE HOTPRIMS_LIBRARY="$<TARGET_FILE:hotprims>")
set_target_properties(hotprims-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(hotprims-bench hotprims)
