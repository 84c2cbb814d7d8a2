#pragma once

#include <jni.h>

#include <filesystem>
#include <string>
#include <vector>

#include "launcher/jdk/jdk.hpp"
#include "prims/base/result.hpp"
#include "prims/os/shared_library.hpp"

// Starting a VM in this process.
namespace hotprims::launcher {

// Loaded globally and before libjvm, the library stands where LD_PRELOAD would put it, and no child
// process inherits it. A VM that is to dump a CDS archive would refuse it as an agent.
Result<void> load_libhotprims();

// Loads a library of a JDK with dlopen's `flags`. A failure says what to do about it.
Result<os::SharedLibrary> load_jdk_library(const std::filesystem::path& file, int flags);

// Loads the JDK's server VM.
Result<os::SharedLibrary> load_libjvm(const Jdk& jdk);

// Starts the VM on the calling thread. If it will not start, it has printed why.
Result<JNIEnv*> create_vm(const os::SharedLibrary& libjvm, const std::vector<std::string>& options);

}  // namespace hotprims::launcher
