#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prims/base/time.hpp"

namespace hotprims::os {

// A process's group under the CPU controller.
struct CpuCgroup {
  int version = 0;    // 1 or 2
  std::string mount;  // where the hierarchy is mounted
  std::string path;   // below the mount: empty, or like "/a/b"
};

// A group's limit, and its running totals. Other processes may share it.
struct CpuQuota {
  double cores = 0;
  std::int64_t throttled_periods = 0;  // how often the quota has run out
  Nanos used{};                        // by all the group's processes
};

// Finds the group in the texts of /proc/self/cgroup and /proc/self/mountinfo.
std::optional<CpuCgroup> find_cpu_cgroup(std::string_view cgroups, std::string_view mountinfo);

// The quotas on the group and on its visible ancestors, from the group upwards. Any may be the one
// that runs out, since a wider one has more sharers.
std::vector<CpuQuota> read_cpu_quotas(const CpuCgroup& group);

}  // namespace hotprims::os
