#pragma once

#include <optional>

#include "prims/base/time.hpp"
#include "prims/os/cgroup.hpp"

namespace hotprims::os {

// What this process may use, and running totals of what is used. Two samples give the load.
struct CpuSample {
  double cores = 1;  // in the affinity mask
  std::optional<CpuQuota> quota;
  Nanos process_busy{};
  std::optional<Nanos> machine_idle;  // summed over all cores
};

// By the process's mask, not the caller's: a pacing thread is often pinned to one core of many.
int allowed_cores();

// Takes some tens of microseconds, and more the first time.
CpuSample sample_cpu();

}  // namespace hotprims::os
