option(HOTPRIMS_FUZZ "Link the fuzz targets with libFuzzer, as scripts/fuzz does" OFF)

# NAME.cpp defines LLVMFuzzerTestOneInput. Other builds only compile it, so that it keeps up.
function(hotprims_fuzz_target name)
  if(HOTPRIMS_FUZZ)
    add_executable(fuzz-${name} ${name}.cpp)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT ${name}.cpp)
  endif()
  target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
endfunction()

hotprims_fuzz_target(classfile tools_javap_listing)
hotprims_fuzz_target(archive tools_classes)
hotprims_fuzz_target(command_line launcher_java)
