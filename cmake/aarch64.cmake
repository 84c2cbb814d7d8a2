# A toolchain file. CMAKE_CXX_COMPILER names the cross-compiler, and tests run under qemu-user.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
string(REGEX REPLACE "g\\+\\+$" gcc CMAKE_C_COMPILER ${CMAKE_CXX_COMPILER})
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_CXX_COMPILER)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-sysroot
                OUTPUT_VARIABLE sysroot OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L ${sysroot})
