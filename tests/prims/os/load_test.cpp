// What the load is read from.

#include <unistd.h>

#include <cmath>

#include <gtest/gtest.h>

#include "prims/base/text.hpp"
#include "prims/os/cgroup.hpp"
#include "prims/os/clock.hpp"
#include "prims/os/cpu_load.hpp"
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

TEST(FindCpuCgroup, OfTwoMountsItTakesTheOneThatShowsOurGroup) {
  const auto folder = [](std::string_view mounts) {
    const auto group = find_cpu_cgroup("0::/pod/app\n", mounts);
    return concat(group->mount, " ", group->path);
  };
  const std::string other = "1 0 0:1 /other /mnt/other rw - cgroup2 cgroup2 rw\n";
  const std::string whole = "2 0 0:1 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw\n";
  const std::string own = "3 0 0:1 /pod/app /sys/fs/cgroup rw - cgroup2 cgroup2 rw\n";
  EXPECT_EQ(folder(other + whole), "/sys/fs/cgroup /pod/app");
  EXPECT_EQ(folder(whole + other), "/sys/fs/cgroup /pod/app");
  EXPECT_EQ(folder(whole + own + other), "/sys/fs/cgroup ");  // The later hides the earlier.
}

TEST(ReadCpuQuotas, GivesEachAncestorThatHasOneInVersion2) {
  const testing::TempFolder mount;
  mount.write("a/cpu.max", "25000 100000\n");
  mount.write("a/cpu.stat", "usage_usec 900\nnr_periods 9\nnr_throttled 7\nthrottled_usec 3\n");
  mount.write("a/b/cpu.max", "200000 100000\n");
  mount.write("a/b/c/cpu.max", "max 100000\n");
  const auto quotas = read_cpu_quotas({2, mount.path(), "/a/b/c"});
  ASSERT_EQ(quotas.size(), 2U);
  EXPECT_DOUBLE_EQ(quotas[0].cores, 2);
  EXPECT_DOUBLE_EQ(quotas[1].cores, 0.25);
  EXPECT_EQ(quotas[1].throttled_periods, 7);
  EXPECT_EQ(quotas[1].used, 900us);
  EXPECT_TRUE(read_cpu_quotas({2, mount.path(), "/other"}).empty());
}

TEST(ReadCpuQuotas, InVersion1TheUseIsCpuacctsOrElseTheMembers) {
  const testing::TempFolder mount;
  const auto read = [&] { return read_cpu_quotas({1, mount.path(), ""}); };
  mount.write("cpu.cfs_period_us", "50000\n");
  mount.write("cpu.cfs_quota_us", "-1\n");
  EXPECT_TRUE(read().empty());
  mount.write("cpu.cfs_quota_us", "75000\n");
  EXPECT_DOUBLE_EQ(read().at(0).cores, 1.5);

  mount.write("cgroup.procs", concat(getpid(), "\n0\n", getpid(), "\n"));
  const Nanos own = now(Clock::kProcessCpu);
  EXPECT_GE(read().at(0).used, 2 * own);
  mount.write("cpuacct.usage", "12\n");
  EXPECT_EQ(read().at(0).used, 12ns);
}

constexpr std::string_view kStat =
    "cpu  30 0 30 1500 100 0 0 0 0 0\n"
    "cpu0 10 0 10 100 0 0 0 0 0 0\n"
    "cpu1 10 0 10 400 100 0 0 0 0 0\n"
    "cpu10 10 0 10 1000 0 0 0 0 0 0\n"
    "intr 1 2 3\n";

TEST(IdleSeconds, AreThoseOfOurCoresAlone) {
  EXPECT_EQ(idle_seconds_of({0}, kStat), 1);
  EXPECT_EQ(idle_seconds_of({1, 10}, kStat), 15);
  EXPECT_EQ(idle_seconds_of({2}, kStat), std::nullopt);
  EXPECT_EQ(idle_seconds_of({0}, "cpu  0 0 0 0\ncpu0 0 0 0 0\n"), std::nullopt);
}

TEST(IdleSeconds, SurviveDamagedInput) {
  auto random = testing::seeded_random();
  for (int i = 0; i < 5000; ++i) {
    const auto idle = idle_seconds_of({0, 1}, testing::mutate(std::string(kStat), random));
    ASSERT_TRUE(std::isfinite(idle.value_or(0)));
  }
}

}  // namespace
}  // namespace hotprims::os
