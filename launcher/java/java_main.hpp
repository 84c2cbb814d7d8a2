#pragma once

#include <vector>

#include "launcher/java/dialect.hpp"
#include "launcher/java/plan.hpp"
#include "launcher/java/trace.hpp"
#include "launcher/java/vm_choice.hpp"
#include "prims/os/shared_library.hpp"

namespace hotprims::launcher {

struct Launch {
  const LaunchPlan& plan;
  const std::vector<KnownVm>& vms;
  Dialect dialect;
  os::SharedLibrary libjvm;
  Trace& trace;
};

// Older VMs look in the environment for -XX:NativeMemoryTracking, as soon as they are loaded.
void announce_memory_tracking(const LaunchPlan& plan, Dialect dialect, Trace& trace);

// Creates the VM on a new thread, carries out the plan there, and waits for the program's last
// thread. Gives the exit status. A program that calls System.exit does not come back here.
int run_java_main(const Launch& launch);

}  // namespace hotprims::launcher
