# sample.c for this machine and, where Clang and LLD are installed, for others.
set(sample_folder ${CMAKE_CURRENT_BINARY_DIR}/samples)
file(MAKE_DIRECTORY ${sample_folder})
function(audit_sample name)
  set(file ${sample_folder}/${name}.so)
  add_custom_command(
    OUTPUT ${file}
    COMMAND ${ARGN} -x c -O1 -shared -fPIC -nostdlib ${CMAKE_CURRENT_SOURCE_DIR}/sample.c -o ${file}
    DEPENDS sample.c
    VERBATIM)
  set(samples ${samples} ${file} PARENT_SCOPE)
endfunction()

audit_sample(host-plain ${CMAKE_CXX_COMPILER})
find_program(HOTPRIMS_CLANG clang)
find_program(HOTPRIMS_LLD ld.lld)
if(HOTPRIMS_CLANG AND HOTPRIMS_LLD)
  set(clang ${HOTPRIMS_CLANG} -fuse-ld=lld -s)
  set(relr -Wl,--pack-dyn-relocs=relr)
  audit_sample(x86_64-relr ${clang} --target=x86_64-linux-gnu ${relr})
  audit_sample(x86-rel ${clang} --target=i386-linux-gnu -Wl,--hash-style=sysv)
  audit_sample(aarch64-rela ${clang} --target=aarch64-linux-gnu -Wl,--no-rosegment)
  audit_sample(arm-relr ${clang} --target=armv7-linux-gnueabihf ${relr})
  audit_sample(ppc-rela ${clang} --target=powerpc-linux-gnu)
  audit_sample(ppc64le-rela ${clang} --target=powerpc64le-linux-gnu)
  audit_sample(mips-rel ${clang} --target=mips-linux-gnu)
  audit_sample(mips64el-rel ${clang} --target=mips64el-linux-gnuabi64)
  audit_sample(riscv64-rela ${clang} --target=riscv64-linux-gnu -mno-relax)
endif()
add_custom_target(audit-samples DEPENDS ${samples})

hotprims_tests(library-tests LABEL native SOURCES library_test.cpp USES tools_audit)
target_compile_definitions(library-tests PRIVATE HOTPRIMS_SAMPLES="${sample_folder}")
add_dependencies(library-tests audit-samples)

hotprims_tests(audit-tests LABEL tools
  SOURCES audit_test.cpp loading_test.cpp planted_test.cpp real_libraries_test.cpp
  USES workshop)
target_compile_definitions(audit-tests PRIVATE
                           HOTPRIMS_DEBIAN_JNI="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/jni")
