#pragma once

#include <jvmti.h>

#include "native/classfile/bytes.hpp"
#include "prims/base/result.hpp"
#include "prims/vm/host.hpp"

namespace hotprims::native {

Result<void> check_jvmti(jvmtiError status, const char* call);

// The class file of the java.lang.Thread that this VM runs, which is `thread`.
Result<classfile::Bytes> read_thread_class(const vm::Host& host, jvmtiEnv& jvmti, jclass thread);

}  // namespace hotprims::native
