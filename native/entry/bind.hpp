#pragma once

#include <jni.h>

#include "prims/base/result.hpp"
#include "prims/policy/config.hpp"
#include "prims/vm/host.hpp"

namespace hotprims::native {

// Binds the tables, with the switch off. Call it once, from under frames of the boot class loader:
// anywhere else, JDK 17 and later print a warning on the program's standard output.
//
// A VM that we do not know keeps its stock natives.
Result<void> bind_tables(JNIEnv* env, const policy::Config& config, vm::Moment moment);

}  // namespace hotprims::native
