#pragma once

#include <vector>

#include "launcher/java/dialect.hpp"
#include "launcher/java/launcher_helper.hpp"
#include "launcher/java/plan.hpp"
#include "launcher/java/vm_choice.hpp"

namespace hotprims::launcher {

// Has the JDK print what the plan asks for: settings, modules, the version, the usage. Gives
// whether the launch goes on to the program.
vm::JavaResult<bool> make_reports(LauncherHelper& helper, const LaunchPlan& plan,
                                  const std::vector<KnownVm>& vms, Dialect dialect);

}  // namespace hotprims::launcher
