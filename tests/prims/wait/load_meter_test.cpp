#include "prims/wait/load_meter.hpp"

#include <gtest/gtest.h>

namespace hotprims::wait {
namespace {

// The budget after one second in which the process used `busy` cores and the machine left `idle`.
Affordable affordable(double cores, double busy, double idle,
                      std::optional<os::CpuQuota> quota = {}) {
  os::CpuSample before{cores, quota, 0s, 0s};
  if (quota) before.quota->throttled_periods = 0;
  return affordable_cores(before, {cores, quota, scaled(1s, busy), scaled(1s, idle)}, 1s);
}

TEST(AffordableCores, FollowsTheLoad) {
  EXPECT_DOUBLE_EQ(affordable(2, 0.1, 1.9).precise, 0.25);
  EXPECT_DOUBLE_EQ(affordable(2, 1.5, 0.5).precise, 0.125);
  EXPECT_DOUBLE_EQ(affordable(2, 2, 0).precise, 0.02);
  EXPECT_DOUBLE_EQ(affordable(64, 1, 63).precise, 3.2);
}

TEST(AffordableCores, SeesOtherProcessesAndTheAffinityMask) {
  EXPECT_DOUBLE_EQ(affordable(2, 0.1, 0).precise, 0.02);
  EXPECT_DOUBLE_EQ(affordable(1, 1, 63).precise, 0.01);
}

TEST(AffordableCores, KeepsClearOfAQuota) {
  EXPECT_DOUBLE_EQ(affordable(2, 0.05, 1.9, os::CpuQuota{0.25, 0}).precise, 0.025);
  EXPECT_DOUBLE_EQ(affordable(2, 0.2, 1.8, os::CpuQuota{0.25, 0}).precise, 0);
  EXPECT_DOUBLE_EQ(affordable(2, 0.01, 1.9, os::CpuQuota{0.25, 1}).precise, 0);
  EXPECT_DOUBLE_EQ(affordable(2, 2, 0, os::CpuQuota{4, 0}).precise, 0.02);
}

TEST(AffordableCores, AllowsPlainWaitsOnlyOnAMostlyIdleMachine) {
  EXPECT_DOUBLE_EQ(affordable(2, 0.5, 1.5).plain, 0.25);
  EXPECT_DOUBLE_EQ(affordable(2, 1, 1).plain, 0);
  EXPECT_DOUBLE_EQ(affordable(2, 0.1, 0.9).plain, 0);
  EXPECT_DOUBLE_EQ(affordable(2, 0.2, 1.8, os::CpuQuota{0.25, 0}).plain, 0);
}

TEST(LoadMeter, SharesASampleWhileItIsFresh) {
  static int samples = 0;
  const auto sample_idle_machine = [] {
    ++samples;
    return os::CpuSample{.cores = 2, .quota = {}, .process_busy = {}, .machine_idle = {}};
  };
  LoadMeter meter(sample_idle_machine, 50ms);
  EXPECT_EQ(meter.at(0ms).plain, 0);  // The first is a guess.
  EXPECT_EQ(meter.at(49ms).plain, 0);
  EXPECT_EQ(meter.at(50ms).plain, 0.25);
  EXPECT_EQ(samples, 2);
}

}  // namespace
}  // namespace hotprims::wait
