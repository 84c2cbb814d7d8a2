#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prims/base/time.hpp"
#include "prims/os/cgroup.hpp"

namespace hotprims::os {

// The running totals on one "cpu" line of /proc/stat, in the kernel's ticks.
struct CpuTicks {
  double all = 0;
  double idle = 0;
  double stolen = 0;
};

CpuTicks parse_cpu_ticks(std::string_view line);

// How long these cores have been idle in all, by the text of /proc/stat. Empty if it does not say.
// They must be in rising order. On a large machine the sum outgrows Nanos within a year.
std::optional<double> idle_seconds_of(const std::vector<int>& cores, std::string_view stat);

// By the process's mask, not the caller's: a pacing thread is often pinned to one core of many.
int allowed_cores();

// What this process may use, and running totals of what is used. Two samples give the load.
struct CpuSample {
  Nanos taken_at{};
  double cores = 1;  // in the affinity mask
  std::vector<CpuQuota> quotas{};
  std::optional<double> idle_seconds{};  // of those cores, where /proc/stat is the kernel's own
  Nanos process_busy{};                  // Slow to read, so only given a quota or no idle time.
};

// Reads files, which may block. Only the load watcher's thread and the tools use it.
class CpuSampler {
 public:
  CpuSample sample();

 private:
  std::vector<CpuQuota> read_quotas();

  std::string membership_;  // A process can be moved to another group.
  std::optional<CpuCgroup> group_;
};

}  // namespace hotprims::os
