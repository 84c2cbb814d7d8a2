#pragma once

#include <filesystem>

#include "launcher/java/command_line.hpp"
#include "prims/base/result.hpp"

namespace hotprims::launcher {

// Loads the library and the VM, carries out the plan, and waits for the program's last thread.
// Gives the exit status. A program that calls System.exit does not come back here.
Result<int> run(const LaunchPlan& plan, const std::filesystem::path& libhotprims,
                const std::filesystem::path& libjvm_path);

}  // namespace hotprims::launcher
