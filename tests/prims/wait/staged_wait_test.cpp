#include "prims/wait/staged_wait.hpp"

#include <functional>

#include <gtest/gtest.h>

#include "tests/support/mutate.hpp"

namespace hotprims::wait {
namespace {

using policy::WakeDelays;

// A machine on which no real time passes.
struct FakeBlocker final : Blocker {
  Nanos time = 1s;
  Nanos turn = 30ns;
  std::function<Nanos()> wake_delay = [] { return 10us; };
  Nanos wake_at = kForever;
  Nanos step_in_block{};  // of the clock, backwards
  bool refuses = false;
  int blocks = 0;
  Nanos spun{};

  Nanos now() override { return time; }

  End block_until(Nanos when, bool /*is_first*/) override {
    ++blocks;
    if (refuses) return End::kFailed;
    time = std::min(wake_at, std::max(time + turn, when + wake_delay())) - step_in_block;
    return time == wake_at ? End::kWoken : End::kTimedOut;
  }

  bool poll_woken() override {
    time += turn;
    spun += turn;
    return time >= wake_at;
  }
};

class StagedWaitTest : public ::testing::Test {
 protected:
  End wait(Nanos length, Nanos max_spin = 50us, Nanos margin = 0ns) {
    machine.blocks = 0;
    machine.spun = 0ns;
    deadline = machine.time + length;
    return StagedWait(deadline, delays.for_wait(length), max_spin, margin).finish(machine);
  }

  void train(Nanos length) {
    for (int i = 0; i < 600; ++i) wait(length);
  }

  FakeBlocker machine;
  WakeDelays delays;
  Nanos deadline{};
};

TEST_F(StagedWaitTest, IsNeverEarlyAndNeverSpinsPastItsLimit) {
  auto random = testing::seeded_random();
  const auto up_to = [&](Nanos most) { return Nanos(random() % 1000) * most.count() / 1000; };
  machine.wake_delay = [&] { return up_to(random() % 8 == 0 ? 2ms : 120us) - 40us; };
  for (int i = 0; i < 20'000; ++i) {
    const Nanos max_spin = up_to(100us);
    ASSERT_EQ(wait(up_to(random() % 2 == 0 ? 100us : 20ms), max_spin, up_to(12us)), End::kTimedOut);
    ASSERT_GE(machine.time, deadline);
    ASSERT_LE(machine.spun, max_spin + machine.turn);
  }
}

TEST_F(StagedWaitTest, LearnsToEndOnTimeWithOneBlockAndAShortSpin) {
  train(1ms);
  int on_time = 0;
  for (int i = 0; i < 100; ++i) {
    wait(1ms);
    on_time += machine.time - deadline <= machine.turn ? 1 : 0;
    EXPECT_LT(machine.time - deadline, 1us);
    EXPECT_EQ(machine.blocks, 1);
    EXPECT_LT(machine.spun, 1us);
  }
  EXPECT_GT(on_time, 60);
}

TEST_F(StagedWaitTest, AMarginCoversARareDelayWithNoSecondBlock) {
  train(1ms);
  wait(1ms, 50us, 11us);
  EXPECT_EQ(machine.blocks, 1);
  machine.wake_delay = [] { return 20us; };
  wait(1ms, 50us, 11us);
  EXPECT_LE(machine.time - deadline, machine.turn);
  wait(1ms);
  EXPECT_GT(machine.time - deadline, 5us);
}

TEST_F(StagedWaitTest, TheFirstWaitIsOnTimeToo) {
  wait(5ms);
  EXPECT_LE(machine.time - deadline, machine.turn);
}

TEST_F(StagedWaitTest, BlocksAgainWhenItWakesFarAhead) {
  machine.wake_delay = [&] { return machine.blocks == 1 ? 150us : 10us; };
  train(10ms);
  machine.wake_delay = [] { return 10us; };
  wait(10ms);
  EXPECT_EQ(machine.blocks, 2);
  EXPECT_LE(machine.time - deadline, machine.turn);
}

TEST_F(StagedWaitTest, LearnsTheWorkBetweenBlockAndSpin) {
  for (int i = 0; i < 600; ++i) {
    deadline = machine.time + 1ms;
    StagedWait stages(deadline, delays.for_wait(1ms), 50us);
    ASSERT_EQ(stages.block(machine), End::kTimedOut);
    machine.time += 15us;
    ASSERT_EQ(stages.finish(machine), End::kTimedOut);
  }
  EXPECT_LT(machine.time - deadline, 1us);
}

TEST_F(StagedWaitTest, WithNoSpinItBlocksOnceToTheDeadline) {
  EXPECT_EQ(wait(1ms, 0ns), End::kTimedOut);
  EXPECT_EQ(machine.blocks, 1);
  EXPECT_EQ(machine.spun, 0ns);
  EXPECT_EQ(machine.time, deadline + 10us);
}

TEST_F(StagedWaitTest, AWakeUpEndsEveryStage) {
  for (Nanos ahead = 1us; ahead < 1ms; ahead += 1us) {
    WakeDelays untrained;
    machine.wake_at = machine.time + 1ms - ahead;
    ASSERT_EQ(StagedWait(machine.time + 1ms, untrained.for_wait(1ms), 50us).finish(machine),
              End::kWoken);
    ASSERT_LE(machine.time - machine.wake_at, machine.turn);
  }
}

TEST_F(StagedWaitTest, ARefusedBlockDoesNotBecomeASpin) {
  machine.refuses = true;
  EXPECT_EQ(wait(1s), End::kFailed);
  EXPECT_EQ(machine.blocks, 1);
  EXPECT_EQ(machine.spun, 0ns);
}

TEST_F(StagedWaitTest, GivesUpOnAClockThatStandsStill) {
  machine.turn = 0ns;
  machine.wake_delay = [] { return -1h; };
  EXPECT_EQ(wait(1s), End::kFailed);
  EXPECT_EQ(wait(2us), End::kFailed);
}

TEST_F(StagedWaitTest, AClockThatStepsBackEndsEveryStage) {
  machine.step_in_block = 4s;
  EXPECT_EQ(wait(1500ms), End::kClockStepped);
  EXPECT_EQ(machine.blocks, 1);

  machine.step_in_block = 0ns;
  StagedWait stages(machine.time + 1ms, delays.for_wait(1ms), 50us);
  ASSERT_EQ(stages.block(machine), End::kTimedOut);
  machine.time -= 4s;
  EXPECT_EQ(stages.finish(machine), End::kClockStepped);

  machine.turn = -4s;
  EXPECT_EQ(wait(2us), End::kClockStepped);
}

TEST_F(StagedWaitTest, AStoppedProcessDoesNotSpoilTheEstimate) {
  train(1ms);
  const Nanos before = delays.for_wait(1ms).first_block.estimate();
  machine.wake_delay = [] { return 30s; };
  train(1ms);
  EXPECT_EQ(delays.for_wait(1ms).first_block.estimate(), before);
}

TEST_F(StagedWaitTest, ShortWaitsGoBackToBlockingAfterASlowSpell) {
  machine.wake_delay = [] { return 200us; };
  train(40us);
  machine.wake_delay = [] { return 5us; };
  train(40us);
  wait(40us);
  EXPECT_EQ(machine.blocks, 1);
  EXPECT_LT(machine.spun, 5us);
}

}  // namespace
}  // namespace hotprims::wait
