#pragma once

#include <jni.h>

#include <vector>

#include "native/registry/match.hpp"
#include "prims/os/shared_library.hpp"

// Two ways to learn the running VM's natives with JNI alone. Neither changes any binding.
namespace hotprims::native {

// The rows that the class's own registerNatives() would register.
Result<std::vector<VmRow>> registered_rows(JNIEnv* env, jclass type);

// Those of the table's rows for `release` that the class declares and `library` exports.
std::vector<VmRow> exported_rows(JNIEnv* env, jclass type, const Table& table, int release,
                                 const os::SharedLibrary& library);

}  // namespace hotprims::native
