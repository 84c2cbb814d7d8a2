# How all C++ in the project is compiled, and where it lands.

# A cross-compiler may be one release behind, since the newest is not packaged as one everywhere.
set(oldest_gcc 16)
if(CMAKE_CROSSCOMPILING)
  set(oldest_gcc 15)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest_gcc)
  message(FATAL_ERROR "hotprims needs GCC ${oldest_gcc}, and ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX, and remove ${PROJECT_BINARY_DIR}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # There are none, and the scan reads each file once more.
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -ffunction-sections -fdata-sections)
add_compile_options($<$<CONFIG:Release>:-O2>)  # Smaller than -O3, and cold code counts here.
if(HOTPRIMS_WERROR)
  add_compile_options(-Werror)
endif()
if(HOTPRIMS_SANITIZE)
  add_compile_options(-fsanitize=${HOTPRIMS_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${HOTPRIMS_SANITIZE})
  # For a quicker build. A null pointer faults by itself, and ASan sees a freed object.
  add_compile_options(-fno-sanitize=null,vptr
                      $<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)
  # GCC warns that TSan cannot see fences. Ours order words that are atomic, or the VM's.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()

# After a long wait every page that we touch costs a cache and TLB miss, about a microsecond in a
# virtual machine. So the product is optimised as a whole, and reaches libc without stubs.
set(product_flags -fno-exceptions -fno-plt)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  set(product_properties INTERPROCEDURAL_OPTIMIZATION ON)
  list(APPEND product_flags -fno-rtti)
else()
  set(product_properties INTERPROCEDURAL_OPTIMIZATION OFF)
endif()

# Parsing is half the work of a build. The first target of each `kind` precompiles the heavy headers
# and the further arguments, and the later ones share that.
function(hotprims_precompile target kind)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    return()
  endif()
  get_property(first GLOBAL PROPERTY hotprims_precompiled_${kind})
  if(first)
    target_precompile_headers(${target} REUSE_FROM ${first})
  else()
    target_precompile_headers(${target} PRIVATE
      <algorithm> <chrono> <filesystem> <functional> <map> <ranges> <set>
      ${PROJECT_SOURCE_DIR}/prims/base/result.hpp ${ARGN})
    set_property(GLOBAL PROPERTY hotprims_precompiled_${kind} ${target})
  endif()
endfunction()

# One folder of the product. It cannot throw, so no C++ exception can cross into the VM.
function(hotprims_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
  add_library(${name} STATIC ${ARG_SOURCES})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE ${product_flags})
  set_target_properties(${name} PROPERTIES ${product_properties})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  hotprims_precompile(${name} product)
endfunction()

# A finished file of the product, which needs only libc at run time.
function(hotprims_self_contained target)
  target_compile_options(${target} PRIVATE ${product_flags})
  set_target_properties(${target} PROPERTIES ${product_properties})
  if(NOT HOTPRIMS_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
                        LINKER:--gc-sections,--as-needed,-z,defs,-z,relro,-z,now)
  endif()
endfunction()
