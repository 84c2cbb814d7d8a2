#include <vector>

#include <gtest/gtest.h>

#include "prims/wait/process_budget.hpp"
#include "prims/wait/thread_budget.hpp"

namespace hotprims::wait {
namespace {

int samples_taken = 0;

double idle_machine(Nanos /*now*/) {
  ++samples_taken;
  return 0.25;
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

TEST_F(ThreadBudgetTest, GivesPlainWaitsToACrowdThatPrecisionCannotServe) {
  ProcessBudget plain(&idle_machine);
  std::vector<ThreadBudget> crowd(40);
  for (; now < 2s; now += 1ms) {
    for (ThreadBudget& thread : crowd) ASSERT_TRUE(thread.admit_plain(1ms, now, plain));
  }
}

TEST_F(ThreadBudgetTest, GivesNoPlainWaitToAPollerNorPastEitherShare) {
  EXPECT_FALSE(one.admit_plain(1us, now, ample));

  int admitted = 0;
  for (int i = 0; i < 100'000; ++i, now += 15us) {
    admitted += one.admit_plain(10us, now, ample) ? 1 : 0;
  }
  EXPECT_NEAR(admitted, 39'000, 1000);  // A quarter of a core, at 9.8 us each.

  ProcessBudget none(&idle_machine, 0.0);
  none.draw(ProcessBudget::kOpeningBalance, now);
  EXPECT_FALSE(ThreadBudget().admit_plain(1ms, now, none));
}

TEST_F(ThreadBudgetTest, WaitsThatAreWokenEarlyDrawOnlyOnce) {
  ProcessBudget none(&idle_machine, 0.0);
  for (int i = 0; i < 10'000; ++i) ASSERT_TRUE(one.admit(1s, now, none));
}

}  // namespace
}  // namespace hotprims::wait
