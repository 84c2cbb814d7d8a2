#include "prims/os/cgroup.hpp"

#include <algorithm>

#include "prims/base/text.hpp"
#include "prims/os/clock.hpp"
#include "prims/os/file.hpp"

namespace hotprims::os {
namespace {

// Version 1 names its controllers in a comma-separated list.
bool lists_cpu(std::string_view list) {
  const auto names = split(list, ',');
  return std::ranges::contains(names, "cpu");
}

// Each line is "id:controllers:path". Version 2's has no controllers, and on a hybrid host it
// yields to a version 1 line that names the CPU controller.
std::optional<CpuCgroup> find_membership(std::string_view cgroups) {
  std::optional<CpuCgroup> unified;
  for (const std::string_view line : split(cgroups, '\n')) {
    const auto fields = split(line, ':');
    if (fields.size() < 3) continue;
    const std::string path(line.substr(fields[0].size() + fields[1].size() + 2));
    if (lists_cpu(fields[1])) return CpuCgroup{.version = 1, .mount = {}, .path = path};
    if (fields[1].empty()) unified = CpuCgroup{.version = 2, .mount = {}, .path = path};
  }
  return unified;
}

// A mount shows the part of the hierarchy below its root, which in a container is often the
// container's own group. Empty if `path` is not in that part.
std::optional<std::string> path_below(std::string_view root, std::string_view path) {
  if (root == "/") root = "";
  if (path != root && !path.starts_with(concat(root, "/"))) return std::nullopt;
  path.remove_prefix(root.size());
  return path == "/" ? "" : std::string(path);
}

struct Mount {
  std::string_view root;
  std::string_view place;
};

// Those of the CPU controller that no later mount hides. Each line is
// "id parent device root place options [tags...] - type source super-options".
std::vector<Mount> find_mounts(int version, std::string_view mountinfo) {
  constexpr std::size_t kFewestFields = 10;
  std::vector<Mount> mounts;
  for (const std::string_view line : split(mountinfo, '\n')) {
    const auto fields = split(line, ' ');
    if (fields.size() < kFewestFields) continue;
    std::erase_if(mounts, [&](const Mount& mount) { return mount.place == fields[4]; });
    const std::string_view type = fields[fields.size() - 3];
    if (version == 2 ? type == "cgroup2" : type == "cgroup" && lists_cpu(fields.back())) {
      mounts.push_back({.root = fields[3], .place = fields[4]});
    }
  }
  return mounts;
}

std::string read_or_empty(const std::string& path) {
  auto text = read_file(path);
  return text ? std::string(trim(text.value())) : "";
}

std::optional<double> read_cores(int version, const std::string& folder) {
  const std::string limit = version == 2 ? read_or_empty(folder + "/cpu.max")
                                         : concat(read_or_empty(folder + "/cpu.cfs_quota_us"), " ",
                                                  read_or_empty(folder + "/cpu.cfs_period_us"));
  const auto fields = split(limit, ' ');
  const std::int64_t quota = parse_integer(fields.front()).value_or(0);  // "max" or -1 if none
  const std::int64_t period = parse_integer(fields.back()).value_or(0);
  if (fields.size() != 2 || quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<double>(quota) / static_cast<double>(period);
}

// Each line of cpu.stat is "key number".
std::optional<std::int64_t> value_of(std::string_view key, std::string_view stat) {
  for (const std::string_view line : split(stat, '\n')) {
    const auto words = split(line, ' ');
    if (words.front() == key) return parse_integer(words.back());
  }
  return std::nullopt;
}

// Version 1 counts the use under another controller. Where that is not mounted together with this
// one it has other groups, so we add up the processes ourselves.
Nanos read_version_1_use(const std::string& folder) {
  if (const auto nanos = parse_integer(read_or_empty(folder + "/cpuacct.usage"))) {
    return Nanos(*nanos);
  }
  const std::string members = read_or_empty(folder + "/cgroup.procs");
  Nanos used{};
  for (const std::string_view line : split(members, '\n')) {
    const auto process = static_cast<pid_t>(parse_integer(line).value_or(0));
    clockid_t clock{};
    if (process > 0 && clock_getcpuclockid(process, &clock) == 0) used += now(Clock{clock});
  }
  return used;
}

CpuQuota read_totals(double cores, const std::string& folder) {
  const std::string stat = read_or_empty(folder + "/cpu.stat");
  const auto micros = value_of("usage_usec", stat);
  return {.cores = cores,
          .throttled_periods = value_of("nr_throttled", stat).value_or(0),
          .used = micros ? saturating_times(*micros, 1us) : read_version_1_use(folder)};
}

}  // namespace

std::optional<CpuCgroup> find_cpu_cgroup(std::string_view cgroups, std::string_view mountinfo) {
  const auto member = find_membership(cgroups);
  if (!member) return std::nullopt;
  const auto mounts = find_mounts(member->version, mountinfo);
  if (mounts.empty()) return std::nullopt;

  // The controller may be mounted more than once. The best mount shows the most of our ancestors.
  std::optional<CpuCgroup> best;
  for (const Mount& mount : mounts) {
    const auto path = path_below(mount.root, member->path);
    if (path && (!best || path->size() > best->path.size())) {
      best = {member->version, std::string(mount.place), *path};
    }
  }
  return best.value_or(CpuCgroup{member->version, std::string(mounts.back().place), ""});
}

std::vector<CpuQuota> read_cpu_quotas(const CpuCgroup& group) {
  std::vector<CpuQuota> quotas;
  for (std::string_view path = group.path;; path = path.substr(0, path.rfind('/'))) {
    const std::string folder = concat(group.mount, path);
    if (const auto cores = read_cores(group.version, folder)) {
      quotas.push_back(read_totals(*cores, folder));
    }
    if (path.empty()) return quotas;
  }
}

}  // namespace hotprims::os
