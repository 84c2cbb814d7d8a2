#pragma once

#include <jni.h>

#include <filesystem>
#include <string>
#include <vector>

#include "launcher/java/command_line.hpp"
#include "prims/base/result.hpp"
#include "prims/os/shared_library.hpp"

namespace hotprims::launcher {

// Starts the VM on the calling thread. If it will not start, it has printed why.
Result<JNIEnv*> create_vm(const os::SharedLibrary& libjvm, const std::vector<std::string>& options);

// Loads the library and the VM, carries out the plan, and waits for the program's last thread.
// Gives the exit status. A program that calls System.exit does not come back here.
Result<int> run(const LaunchPlan& plan, const std::filesystem::path& libhotprims,
                const std::filesystem::path& libjvm_path);

}  // namespace hotprims::launcher
