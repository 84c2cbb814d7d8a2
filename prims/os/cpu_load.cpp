#include "prims/os/cpu_load.hpp"

#include <linux/magic.h>
#include <sched.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>

#include "prims/base/text.hpp"
#include "prims/os/clock.hpp"
#include "prims/os/file.hpp"

namespace hotprims::os {
namespace {

constexpr const char* kStat = "/proc/stat";

// In rising order.
std::vector<int> cores_in_mask() {
  std::vector<cpu_set_t> mask(8);  // The kernel supports up to 8,192 CPUs.
  const std::size_t bytes = mask.size() * sizeof(cpu_set_t);
  if (sched_getaffinity(getpid(), bytes, mask.data()) != 0) return {0};
  const auto count = static_cast<std::size_t>(CPU_COUNT_S(bytes, mask.data()));
  std::vector<int> cores;
  for (std::size_t core = 0; cores.size() < count; ++core) {
    if (CPU_ISSET_S(core, bytes, mask.data())) cores.push_back(static_cast<int>(core));
  }
  return cores;
}

// lxcfs mounts a file of its own there, which numbers the cores anew, and can show the time of
// other containers as idle.
std::optional<double> read_idle_seconds(const std::vector<int>& cores) {
  struct statfs system{};
  if (statfs(kStat, &system) != 0 || system.f_type != PROC_SUPER_MAGIC) return std::nullopt;
  const auto stat = read_file(kStat);
  return stat ? idle_seconds_of(cores, stat.value()) : std::nullopt;
}

}  // namespace

// "cpu3 user nice system idle iowait irq softirq steal ...". The rest is counted in those again.
CpuTicks parse_cpu_ticks(std::string_view line) {
  std::vector<double> fields;
  for (const std::string_view word : split(line, ' ')) {
    if (const auto ticks = parse_integer(word)) fields.push_back(static_cast<double>(*ticks));
  }
  fields.resize(8);
  CpuTicks ticks{.idle = fields[3] + fields[4], .stolen = fields[7]};
  for (const double field : fields) ticks.all += field;
  return ticks;
}

std::optional<double> idle_seconds_of(const std::vector<int>& cores, std::string_view stat) {
  constexpr std::string_view kPrefix = "cpu";
  double idle = 0;
  double all = 0;
  for (const std::string_view line : split(stat, '\n')) {
    if (!line.starts_with(kPrefix)) break;
    const auto core = parse_integer(line.substr(0, line.find(' ')).substr(kPrefix.size()));
    if (!core || !std::ranges::binary_search(cores, *core)) continue;
    const CpuTicks ticks = parse_cpu_ticks(line);
    idle += ticks.idle;
    all += ticks.all;
  }
  if (all <= 0) return std::nullopt;  // Sandboxed kernels report only zeros.
  return idle / static_cast<double>(sysconf(_SC_CLK_TCK));
}

int allowed_cores() { return static_cast<int>(cores_in_mask().size()); }

CpuSample CpuSampler::sample() {
  const std::vector<int> cores = cores_in_mask();
  CpuSample sample{.cores = static_cast<double>(cores.size()),
                   .quotas = read_quotas(),
                   .idle_seconds = read_idle_seconds(cores)};
  if (!sample.quotas.empty() || !sample.idle_seconds) sample.process_busy = now(Clock::kProcessCpu);
  sample.taken_at = now();
  return sample;
}

std::vector<CpuQuota> CpuSampler::read_quotas() {
  const auto membership = read_file("/proc/self/cgroup");
  if (membership && membership.value() != membership_) {
    if (const auto mountinfo = read_file("/proc/self/mountinfo")) {
      membership_ = membership.value();
      group_ = find_cpu_cgroup(membership_, mountinfo.value());
    }
  }
  return group_ ? read_cpu_quotas(*group_) : std::vector<CpuQuota>();
}

}  // namespace hotprims::os
