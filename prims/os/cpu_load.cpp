#include "prims/os/cpu_load.hpp"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <vector>

#include "prims/base/text.hpp"
#include "prims/os/clock.hpp"
#include "prims/os/file.hpp"

namespace hotprims::os {
namespace {

// Never freed, since daemon threads may still sample while the process exits.
const CpuCgroup* own_cgroup = nullptr;
pthread_once_t cgroup_found = PTHREAD_ONCE_INIT;

const CpuCgroup* find_own_cgroup() {
  const auto cgroups = read_file("/proc/self/cgroup");
  const auto mountinfo = read_file("/proc/self/mountinfo");
  if (!cgroups || !mountinfo) return nullptr;
  const auto group = find_cpu_cgroup(cgroups.value(), mountinfo.value());
  return group ? new CpuCgroup(*group) : nullptr;
}

// /proc/uptime reads "<seconds up> <seconds idle>", each with two decimals.
std::optional<Nanos> machine_idle() {
  const auto uptime = read_file("/proc/uptime");
  if (!uptime) return std::nullopt;
  std::string idle(split(trim(uptime.value()), ' ').back());
  std::erase(idle, '.');
  const std::int64_t hundredths = parse_integer(idle).value_or(0);
  if (hundredths <= 0) return std::nullopt;  // Sandboxed kernels always report zero.
  return saturating_times(hundredths, 10ms);
}

}  // namespace

int allowed_cores() {
  std::vector<cpu_set_t> mask(8);  // The kernel supports up to 8,192 CPUs.
  const std::size_t bytes = mask.size() * sizeof(cpu_set_t);
  if (sched_getaffinity(getpid(), bytes, mask.data()) != 0) return 1;
  return CPU_COUNT_S(bytes, mask.data());
}

CpuSample sample_cpu() {
  pthread_once(&cgroup_found, [] { own_cgroup = find_own_cgroup(); });
  return {.cores = static_cast<double>(allowed_cores()),
          .quota = own_cgroup != nullptr ? read_cpu_quota(*own_cgroup) : std::nullopt,
          .process_busy = now(Clock::kProcessCpu),
          .machine_idle = machine_idle()};
}

}  // namespace hotprims::os
