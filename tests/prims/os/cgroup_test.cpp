#include "prims/os/cgroup.hpp"

#include <gtest/gtest.h>

#include "prims/base/text.hpp"
#include "tests/support/mutate.hpp"
#include "tests/support/temp_folder.hpp"

namespace hotprims::os {
namespace {

constexpr std::string_view kMounts =
    "25 1 254:0 / / rw,relatime shared:1 - ext4 /dev/vda rw\n"
    "30 25 0:26 / /sys/fs/cgroup/unified rw shared:5 - cgroup2 cgroup2 rw\n"
    "31 25 0:27 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
    "32 25 0:28 /pod /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n";

std::string folder_of(std::string_view cgroups) {
  const auto group = find_cpu_cgroup(cgroups, kMounts);
  return group ? concat("v", group->version, " ", group->mount, group->path) : "none";
}

TEST(FindCpuCgroup, ReadsBothVersions) {
  EXPECT_EQ(folder_of("0::/a/b:c\n"), "v2 /sys/fs/cgroup/unified/a/b:c");
  EXPECT_EQ(folder_of("0::/\n"), "v2 /sys/fs/cgroup/unified");
  EXPECT_EQ(folder_of("3:cpuset:/x\n2:cpu,cpuacct:/pod/app\n0::/y\n"),
            "v1 /sys/fs/cgroup/cpu,cpuacct/app");
  EXPECT_EQ(folder_of("3:cpuset:/x\n"), "none");
}

TEST(FindCpuCgroup, InAContainerTheMountIsTheGroup) {
  EXPECT_EQ(folder_of("2:cpu,cpuacct:/pod\n"), "v1 /sys/fs/cgroup/cpu,cpuacct");
  EXPECT_EQ(folder_of("2:cpu,cpuacct:/podium\n"), "v1 /sys/fs/cgroup/cpu,cpuacct");
}

TEST(FindCpuCgroup, SurvivesDamagedInput) {
  auto random = testing::seeded_random();
  for (int i = 0; i < 5000; ++i) {
    const auto group =
        find_cpu_cgroup(testing::mutate(std::string("2:cpu:/pod/a\n0::/b\n"), random),
                        testing::mutate(std::string(kMounts), random));
    ASSERT_TRUE(!group || group->path.empty() || group->path.starts_with('/'));
  }
}

TEST(ReadCpuQuota, TakesTheTightestAncestorInVersion2) {
  const testing::TempFolder mount;
  mount.write("a/cpu.max", "25000 100000\n");
  mount.write("a/cpu.stat", "nr_periods 9\nnr_throttled 7\nthrottled_usec 3\n");
  mount.write("a/b/cpu.max", "200000 100000\n");
  mount.write("a/b/c/cpu.max", "max 100000\n");
  const auto quota = read_cpu_quota({2, mount.path(), "/a/b/c"});
  ASSERT_TRUE(quota);
  EXPECT_DOUBLE_EQ(quota->cores, 0.25);
  EXPECT_EQ(quota->throttled_periods, 7);
  EXPECT_FALSE(read_cpu_quota({2, mount.path(), "/other"}));
}

TEST(ReadCpuQuota, ReadsVersion1) {
  const testing::TempFolder mount;
  mount.write("cpu.cfs_period_us", "50000\n");
  mount.write("cpu.cfs_quota_us", "-1\n");
  EXPECT_FALSE(read_cpu_quota({1, mount.path(), ""}));
  mount.write("cpu.cfs_quota_us", "75000\n");
  EXPECT_DOUBLE_EQ(read_cpu_quota({1, mount.path(), ""}).value_or(CpuQuota{}).cores, 1.5);
}

}  // namespace
}  // namespace hotprims::os
