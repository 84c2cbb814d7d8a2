#pragma once

#include <jni.h>

#include <string>
#include <vector>

#include "prims/base/result.hpp"

namespace hotprims::testing {

// Starts the JDK of JAVA_HOME or PATH on the calling thread, as a program that embeds Java would:
// libjvm is loaded privately. A process can do this once.
Result<JNIEnv*> start_vm(const std::vector<std::string>& options);

}  // namespace hotprims::testing
