#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hotprims::os {

// A process's group under the CPU controller.
struct CpuCgroup {
  int version = 0;    // 1 or 2
  std::string mount;  // where the hierarchy is mounted
  std::string path;   // below the mount: empty, or like "/a/b"
};

struct CpuQuota {
  double cores = 0;
  std::int64_t throttled_periods = 0;  // how often the quota has run out so far
};

// Finds the group in the texts of /proc/self/cgroup and /proc/self/mountinfo.
std::optional<CpuCgroup> find_cpu_cgroup(std::string_view cgroups, std::string_view mountinfo);

// The tightest quota on the group and its visible ancestors, if any has one.
std::optional<CpuQuota> read_cpu_quota(const CpuCgroup& group);

}  // namespace hotprims::os
