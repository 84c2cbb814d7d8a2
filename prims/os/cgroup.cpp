#include "prims/os/cgroup.hpp"

#include <algorithm>

#include "prims/base/text.hpp"
#include "prims/os/file.hpp"

namespace hotprims::os {
namespace {

// Version 1 names its controllers in a comma-separated list.
bool lists_cpu(std::string_view list) {
  const auto names = split(list, ',');
  return std::find(names.begin(), names.end(), "cpu") != names.end();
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

// A container often has its own group mounted as the root.
std::string path_below(std::string_view mounted_root, std::string_view path) {
  if (mounted_root == "/") mounted_root = "";
  if (!path.starts_with(concat(mounted_root, "/"))) return "";
  path.remove_prefix(mounted_root.size());
  return path == "/" ? "" : std::string(path);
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

std::int64_t read_throttled_periods(const std::string& folder) {
  constexpr std::string_view kKey = "nr_throttled ";
  const std::string stat = read_or_empty(folder + "/cpu.stat");
  for (const std::string_view line : split(stat, '\n')) {
    if (line.starts_with(kKey)) return parse_integer(line.substr(kKey.size())).value_or(0);
  }
  return 0;
}

}  // namespace

std::optional<CpuCgroup> find_cpu_cgroup(std::string_view cgroups, std::string_view mountinfo) {
  auto group = find_membership(cgroups);
  if (!group) return std::nullopt;

  // Each line is "id parent device root mount options [tags...] - type source super-options".
  constexpr std::size_t kFewestFields = 10;
  for (const std::string_view line : split(mountinfo, '\n')) {
    const auto fields = split(line, ' ');
    if (fields.size() < kFewestFields) continue;
    const std::string_view type = fields[fields.size() - 3];
    if (group->version == 2 ? type == "cgroup2" : type == "cgroup" && lists_cpu(fields.back())) {
      group->mount = fields[4];
      group->path = path_below(fields[3], group->path);
      return group;
    }
  }
  return std::nullopt;
}

std::optional<CpuQuota> read_cpu_quota(const CpuCgroup& group) {
  std::optional<CpuQuota> tightest;
  std::string_view path = group.path;
  while (true) {
    const std::string folder = concat(group.mount, path);
    const auto cores = read_cores(group.version, folder);
    if (cores && (!tightest || *cores < tightest->cores)) {
      tightest = CpuQuota{.cores = *cores, .throttled_periods = read_throttled_periods(folder)};
    }
    if (path.empty()) return tightest;
    path = path.substr(0, path.rfind('/'));
  }
}

}  // namespace hotprims::os
