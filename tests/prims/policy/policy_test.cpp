// The plans for single waits.

#include "prims/policy/policy.hpp"

#include <memory>

#include <gtest/gtest.h>

namespace hotprims::policy {
namespace {

class PolicyTest : public ::testing::Test {
 protected:
  Plan plan(Nanos length, Request request = {}) {
    circumstances.now += 1s;
    request.deadline.start = circumstances.now;
    request.deadline.end = saturating_add(circumstances.now, length);
    last = request;
    return policy->plan(request, config, thread, circumstances);
  }

  std::unique_ptr<Policy> policy = std::make_unique<Policy>();
  Config config;
  Habits thread;
  Circumstances circumstances;
  Request last;
};

TEST_F(PolicyTest, EveryKindOfTimedWaitIsPreciseAndMaySpin) {
  for (const Kind kind : {Kind::kSleep, Kind::kPark, Kind::kObjectWait}) {
    const Plan made = plan(5ms, {.kind = kind});
    EXPECT_EQ(made.grade, Grade::kPrecise);
    EXPECT_EQ(made.max_spin, config.max_spin);
    EXPECT_GT(made.margin, 0ns);
    EXPECT_EQ(made.spins_in_vm, kind == Kind::kObjectWait);
  }
}

TEST_F(PolicyTest, AnObjectWaitLeavesTheVmEarlyByALittleUnlessAToolIsTimingIt) {
  circumstances.way_out = 20us;
  EXPECT_EQ(plan(100ms, {.kind = Kind::kObjectWait}).last_moment, 20us);
  EXPECT_LT(plan(1ms, {.kind = Kind::kObjectWait}).last_moment, 4us);
  EXPECT_TRUE(plan(1ms, {.kind = Kind::kObjectWait}).leaves_early);
  EXPECT_FALSE(plan(1ms, {.kind = Kind::kObjectWait, .watch = Watch::kSums}).leaves_early);
}

TEST_F(PolicyTest, AHeartbeatGetsStockSelectsUnlessTheUserHasChosen) {
  EXPECT_EQ(plan(1s, {.kind = Kind::kSelect}).grade, Grade::kPrecise);
  for (const Nanos now : {1s, 2s}) thread.heartbeat.observe(now, 1s, true);
  EXPECT_EQ(plan(1s, {.kind = Kind::kSelect}).refusal, Refusal::kIdleLoop);
  EXPECT_EQ(plan(1s, {.kind = Kind::kPark}).grade, Grade::kPrecise);
  for (const Config& chosen : {Config{.fixed_cores = 0.1}, Config{.thread_patterns = {"*"}}}) {
    config = chosen;
    EXPECT_EQ(plan(1s, {.kind = Kind::kSelect}).grade, Grade::kPrecise);
  }
}

TEST_F(PolicyTest, AWaitOfZeroOrForEverIsTheVmsAndIsNoRefusal) {
  for (const Nanos length : {0ns, kForever}) {
    EXPECT_EQ(plan(length).grade, Grade::kStock);
    EXPECT_EQ(plan(length).refusal, Refusal::kNone);
  }
}

TEST_F(PolicyTest, ASleepAsksTheVmForLessUnlessAToolIsTimingIt) {
  EXPECT_EQ(plan(5ms, {.unit = 1ms}).in_vm, 4ms);
  EXPECT_EQ(plan(1ms, {.unit = 1ms}).in_vm, 0ms);
  EXPECT_EQ(plan(100us).in_vm, 1ns);
  EXPECT_EQ(plan(5ms, {.kind = Kind::kPark}).in_vm, 5ms);
  for (const Watch watch : {Watch::kSums, Watch::kMayRecord, Watch::kWillRecord}) {
    const Plan made = plan(1ms, {.watch = watch, .unit = 1ms});
    EXPECT_EQ(made.in_vm, 1ms);
    EXPECT_TRUE(made.spins_in_vm);
  }
}

TEST_F(PolicyTest, ASleepThatJfrMustRecordIsNotShorterThanItsUnit) {
  EXPECT_EQ(plan(300us, {.watch = Watch::kWillRecord, .unit = 1ms}).refusal, Refusal::kRecorded);
  EXPECT_EQ(plan(300us, {.watch = Watch::kMayRecord, .unit = 1ms}).grade, Grade::kPrecise);
}

TEST_F(PolicyTest, ARefusedSleepIsStretchedOnlyWhereTheStockOneWouldBeEarly) {
  circumstances.is_selected = false;
  const Plan rounded_down = plan(1100us, {.unit = 1ms, .stock_rounding = -100us});
  EXPECT_EQ(rounded_down.grade, Grade::kStretched);
  EXPECT_EQ(rounded_down.refusal, Refusal::kNotNamed);
  EXPECT_EQ(rounded_down.in_vm, 1ms);
  EXPECT_EQ(rounded_down.max_spin, 0ns);
  EXPECT_EQ(plan(1100us, {.unit = 1ms, .stock_rounding = 900us}).grade, Grade::kStock);
}

TEST_F(PolicyTest, ARealTimeThreadNeverSpinsThroughAWait) {
  thread.is_real_time = true;
  EXPECT_EQ(plan(12us).max_spin, 0ns);
  EXPECT_EQ(plan(160us).max_spin, 20us);
  EXPECT_EQ(plan(1ms).max_spin, config.max_spin);
}

TEST_F(PolicyTest, OnlyAnUnlimitedBudgetServesAPoller) {
  const auto poll = [this] {
    circumstances.now -= 999ms;
    return plan(1us);
  };
  for (int i = 0; i < 3; ++i) poll();
  EXPECT_EQ(poll().refusal, Refusal::kPoller);
  config.is_budgeted = false;
  EXPECT_EQ(poll().grade, Grade::kPrecise);
}

TEST_F(PolicyTest, WaitsThatAreWokenEarlySpendNothingHoweverMany) {
  const auto hand_off = [this] {
    circumstances.now -= 1s - 10us;
    const Plan made = plan(1s, {.kind = Kind::kPark});
    EXPECT_EQ(policy->learn(last, made, {.end = End::kWoken, .blocks = 1}, thread), 0ns);
    return made.grade;
  };
  hand_off();
  const Nanos spent = policy->budget().spent();
  for (int i = 0; i < 10'000; ++i) ASSERT_EQ(hand_off(), Grade::kPrecise);
  EXPECT_EQ(policy->budget().spent(), spent);
}

TEST(Prices, FollowTheMeasurementsButNotOneStall) {
  const auto prices = std::make_unique<Prices>();
  const Request request{.deadline = {.end = 100us}};
  const auto measure = [&](Grade grade, Nanos cpu, int times) {
    while (times-- > 0) {
      prices->learn(request, grade,
                    {.end = End::kTimedOut, .blocks = 1, .lateness = 100us, .cpu = cpu});
    }
  };
  const auto price = [&](Rank rank) {
    return Prices::price(prices->quote(request, rank, 0ns),
                         {.end = End::kTimedOut, .blocks = 1, .spun = 3us});
  };
  measure(Grade::kPrecise, 24us, 50);
  measure(Grade::kStock, 20us, 50);
  // Stock waits last twice as long here, so an idle loop would make half as many.
  EXPECT_EQ(price(Rank::kIdleLoop), 24us + 3us + 1us - 10us);
  measure(Grade::kPrecise, 1s, 1);
  EXPECT_LT(price(Rank::kIdleLoop), 23us);
}

}  // namespace
}  // namespace hotprims::policy
