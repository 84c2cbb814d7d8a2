#include <vector>

#include <gtest/gtest.h>

#include "prims/wait/process_budget.hpp"
#include "prims/wait/thread_budget.hpp"

namespace hotprims::wait {
namespace {

// The budget after one second in which the process used `busy` cores and the machine left `idle`.
double affordable(double cores, double busy, double idle, std::optional<os::CpuQuota> quota = {}) {
  os::CpuSample before{cores, quota, 0s, 0s};
  if (quota) before.quota->throttled_periods = 0;
  return affordable_cores(before, {cores, quota, scaled(1s, busy), scaled(1s, idle)}, 1s);
}

TEST(AffordableCores, FollowsTheLoad) {
  EXPECT_DOUBLE_EQ(affordable(2, 0.1, 1.9), 0.25);
  EXPECT_DOUBLE_EQ(affordable(2, 1.5, 0.5), 0.125);
  EXPECT_DOUBLE_EQ(affordable(2, 2, 0), 0.02);
  EXPECT_DOUBLE_EQ(affordable(64, 1, 63), 3.2);
}

TEST(AffordableCores, SeesOtherProcessesAndTheAffinityMask) {
  EXPECT_DOUBLE_EQ(affordable(2, 0.1, 0), 0.02);
  EXPECT_DOUBLE_EQ(affordable(1, 1, 63), 0.01);
}

TEST(AffordableCores, KeepsClearOfAQuota) {
  EXPECT_DOUBLE_EQ(affordable(2, 0.05, 1.9, os::CpuQuota{0.25, 0}), 0.025);
  EXPECT_DOUBLE_EQ(affordable(2, 0.2, 1.8, os::CpuQuota{0.25, 0}), 0);
  EXPECT_DOUBLE_EQ(affordable(2, 0.01, 1.9, os::CpuQuota{0.25, 1}), 0);
  EXPECT_DOUBLE_EQ(affordable(2, 2, 0, os::CpuQuota{4, 0}), 0.02);
}

int samples_taken = 0;

os::CpuSample idle_machine() {
  ++samples_taken;
  return {.cores = 2, .quota = {}, .process_busy = {}, .machine_idle = {}};
}

TEST(ProcessBudget, SamplesOnlyWhenItRunsOut) {
  samples_taken = 0;
  ProcessBudget budget(&idle_machine);
  for (Nanos now = 0s; now < 5s; now += 10ms) ASSERT_TRUE(budget.draw(20us, now));
  EXPECT_EQ(samples_taken, 1);
}

TEST(ProcessBudget, RefusesUntilTheNextPeriodAndThenRecovers) {
  ProcessBudget budget(&idle_machine, 0.1);
  EXPECT_TRUE(budget.draw(ProcessBudget::kOpeningBalance, 0ms));
  EXPECT_TRUE(budget.draw(5ms, 1ms));
  EXPECT_FALSE(budget.draw(1us, 50ms));
  EXPECT_TRUE(budget.draw(1us, 51ms));
}

TEST(ProcessBudget, SpreadsAGrantOverItsPeriod) {
  ProcessBudget budget(&idle_machine, 0.1);
  budget.draw(ProcessBudget::kOpeningBalance, 0ms);
  const auto drawn_at_once = [&](Nanos now) {
    Nanos drawn{};
    while (budget.draw(10us, now)) drawn += 10us;
    return drawn;
  };
  EXPECT_EQ(drawn_at_once(0ms), 500us);
  EXPECT_EQ(drawn_at_once(20ms), 2ms);
  EXPECT_EQ(drawn_at_once(49ms), 2500us);
}

TEST(ProcessBudget, SpendingOnlyTheSurplusIsNeverRefused) {
  ProcessBudget budget(&idle_machine, 0.1);
  int extras = 0;
  for (Nanos now = 0s; now < 1s; now += 100us) {
    const bool has_surplus = budget.has_surplus(now);
    extras += has_surplus ? 1 : 0;
    ASSERT_TRUE(budget.draw(has_surplus ? 20us : 5us, now));
  }
  EXPECT_NEAR(extras, 3'333, 300);  // All that is left of 10 us a wait, at 15 us each.
}

TEST(ProcessBudget, GrantsLittleToACrowdThatItCannotServeAndThenRecovers) {
  ProcessBudget budget(&idle_machine);
  Nanos now = 0s;
  const auto cores_drawn_in_a_second = [&](Nanos each_millisecond) {
    Nanos drawn{};
    for (int i = 0; i < 100'000; ++i, now += 10us) {
      drawn += budget.draw(each_millisecond / 100, now) ? each_millisecond / 100 : 0ns;
    }
    return ratio(drawn, 1s);
  };
  cores_drawn_in_a_second(5ms);
  EXPECT_NEAR(cores_drawn_in_a_second(5ms), 0.25 / 8, 0.005);
  cores_drawn_in_a_second(200us);
  EXPECT_DOUBLE_EQ(cores_drawn_in_a_second(200us), 0.2);

  cores_drawn_in_a_second(5ms);
  now += 100ms;  // The crowd has gone, so there is nothing to recover from.
  EXPECT_DOUBLE_EQ(cores_drawn_in_a_second(200us), 0.2);
}

TEST(ProcessBudget, GrantsLittleToACrowdThatComesInBursts) {
  ProcessBudget budget(&idle_machine);
  Nanos drawn{};
  for (Nanos now = 0s; now < 10s; now += 20us) {
    if (now % 100ms < 60ms && budget.draw(30us, now)) drawn += 30us;
  }
  EXPECT_LT(ratio(drawn, 10s), 0.25 / 6);
}

class ThreadBudgetTest : public ::testing::Test {
 protected:
  // Asks for one wait, and spins through `spin` of it if it is admitted.
  bool wait(ThreadBudget& thread, ProcessBudget& process, Nanos length, Nanos spin) {
    const bool admitted = thread.admit(length, now, process);
    if (admitted) {
      thread.charge(length, {.blocks = 1, .spun = spin}, now, ThreadBudget::kDefaultCores);
      spun += spin;
    }
    return admitted;
  }

  bool wait_alone(Nanos length, Nanos spin = 0ns) {
    const bool admitted = wait(one, ample, length, spin);
    now += admitted ? length : length + 55us;
    return admitted;
  }

  ProcessBudget ample{&idle_machine, 100.0};
  ThreadBudget one;
  Nanos now = 1s;
  Nanos spun{};
};

TEST_F(ThreadBudgetTest, AdmitsAPacerAtTwentyThousandASecond) {
  for (int i = 0; i < 100'000; ++i) ASSERT_TRUE(wait_alone(50us, 3us));
}

TEST_F(ThreadBudgetTest, LeavesAnIdlePollerAlone) {
  int admitted = 0;
  for (int i = 0; i < 10'000; ++i) admitted += wait_alone(Nanos(1 + i % 5000)) ? 1 : 0;
  EXPECT_EQ(admitted, 2);
  EXPECT_TRUE(wait_alone(100us));
  EXPECT_TRUE(wait_alone(1us));
}

TEST_F(ThreadBudgetTest, TinyWaitsFarApartAreNotPolling) {
  for (int i = 0; i < 10; ++i, now += 1s) EXPECT_TRUE(wait_alone(1us));
}

TEST_F(ThreadBudgetTest, HoldsOneThreadToItsShareAndLetsItRecover) {
  while (now < 11s) wait_alone(40us, 40us);
  EXPECT_NEAR(ratio(spun, 10s), 0.22, 0.03);
  now += 100ms;
  EXPECT_TRUE(wait_alone(40us, 40us));
}

TEST_F(ThreadBudgetTest, HoldsACrowdToTheProcessBudget) {
  ProcessBudget tight(&idle_machine, 0.02);
  std::vector<ThreadBudget> crowd(300);
  for (; now < 11s; now += 5ms) {
    for (ThreadBudget& thread : crowd) wait(thread, tight, 5ms, 20us);
  }
  EXPECT_NEAR(ratio(spun, 10s), 0.018, 0.002);
}

TEST_F(ThreadBudgetTest, WaitsThatAreWokenEarlyDrawOnlyOnce) {
  ProcessBudget none(&idle_machine, 0.0);
  for (int i = 0; i < 10'000; ++i) ASSERT_TRUE(one.admit(1s, now, none));
}

}  // namespace
}  // namespace hotprims::wait
