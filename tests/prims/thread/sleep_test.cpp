// The whole contract of sleep, interrupt and the state guard, with no VM.

#include "prims/thread/sleep.hpp"

#include <atomic>
#include <functional>
#include <limits>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "prims/thread/state_guard.hpp"
#include "tests/support/fake_vm_event.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::prims {
namespace {

// A thread of a VM whose sleep takes units of `tick`.
struct FakeThread final : HostThread {
  Nanos tick = 1ms;
  bool selected = true;
  Watch watch = Watch::kNothing;
  std::function<void()> while_outside_vm = [] {};

  std::atomic<bool> interrupted = false;
  std::atomic<bool> is_waiting = false;
  ThreadState current = kRunnable;
  int waits = 0;
  int yields = 0;
  Nanos waited_outside{};
  std::vector<std::int64_t> asked_of_vm;
  testing::FakeVmEvent event;

  const void* address() override { return this; }
  void interrupt_in_vm() override {
    interrupted = true;
    event.unpark();
  }
  bool take_interrupt() override { return interrupted.exchange(false); }
  ThreadState state() override { return current; }
  void set_state(ThreadState state) override { current = state; }
  std::string name() override { return "fake"; }
  bool is_selected() override { return selected; }
  Watch watch_on_sleep(Nanos /*length*/) override { return watch; }
  void add_waited_time(Nanos time) override { waited_outside += time; }

  vm::JavaResult<void> count_wait() override {
    ++waits;
    return success();
  }

  vm::JavaResult<void> sleep_in_vm(std::int64_t ticks) override {
    asked_of_vm.push_back(ticks);
    ++waits;
    yields += ticks == 0 ? 1 : 0;
    const Nanos end = saturating_add(os::now(), saturating_times(ticks, tick));
    is_waiting = true;
    do {
      if (ticks > 0 && !interrupted) event.park_until(end);
      if (take_interrupt()) return vm::kPendingException;
    } while (os::now() < end);
    return success();
  }

  wait::End finish(wait::PreciseWait& wait, wait::Doorbell& bell) override {
    EXPECT_EQ(current, kSleeping);
    while_outside_vm();
    is_waiting = true;
    return wait.finish(bell);
  }
};

class SleepTest : public ::testing::Test {
 protected:
  SleepTest() { wait::configure({.budgeted = false, .fixed_cores = {}}); }
  void TearDown() override { EXPECT_EQ(self.current, kRunnable); }

  vm::JavaResult<void> sleep_for(Nanos time) {
    return sleep(self, {time / self.tick, self.tick, time % self.tick});
  }

  void expect_whole_sleep(Nanos time) {
    const Nanos start = os::now();
    EXPECT_TRUE(sleep_for(time));
    EXPECT_GE(os::now() - start, time);
  }

  std::jthread interrupt_once_waiting() {
    return std::jthread([this] {
      while (!self.is_waiting) std::this_thread::yield();
      std::this_thread::sleep_for(2ms);
      interrupt(self);
    });
  }

  FakeThread self;
};

TEST_F(SleepTest, RefusesANegativeTimeAndLeavesTheFlag) {
  self.interrupted = true;
  for (const std::int64_t ticks : {std::int64_t{-1}, std::numeric_limits<std::int64_t>::min()}) {
    const auto result = sleep(self, {ticks, 1ms});
    ASSERT_FALSE(result);
    EXPECT_STREQ(result.error().class_name, "java/lang/IllegalArgumentException");
    EXPECT_STREQ(result.error().message, "timeout value is negative");
  }
  EXPECT_TRUE(self.interrupted);
  EXPECT_EQ(self.waits, 0);
}

TEST_F(SleepTest, ASetFlagIsClearedAndReportedUncounted) {
  for (const Nanos time : {Nanos(0), Nanos(1), Nanos(1h)}) {
    self.interrupted = true;
    const auto result = sleep_for(time);
    ASSERT_FALSE(result);
    EXPECT_STREQ(result.error().class_name, "java/lang/InterruptedException");
    EXPECT_STREQ(result.error().message, "sleep interrupted");
    EXPECT_FALSE(self.interrupted);
  }
  EXPECT_EQ(self.waits, 0);
}

TEST_F(SleepTest, ZeroYieldsOnceAndCounts) {
  EXPECT_TRUE(sleep_for(0ns));
  EXPECT_EQ(self.yields, 1);
  EXPECT_EQ(self.waits, 1);
}

TEST_F(SleepTest, IsNeverEarlyCountsOnceAndNeverYields) {
  auto random = testing::seeded_random();
  for (int i = 0; i < 1200; ++i) {
    self.tick = random() % 2 == 0 ? Nanos(1ms) : 1ns;
    self.watch = static_cast<Watch>(random() % 3);
    expect_whole_sleep(Nanos(1 + random() % (i % 4 == 0 ? 2'500'000 : 80'000)));
    ASSERT_EQ(self.waits, i + 1);
    ASSERT_EQ(self.current, kRunnable);
  }
  EXPECT_EQ(self.yields, 0);
}

TEST_F(SleepTest, TheLongestTimesDoNotOverflowAndCanBeInterrupted) {
  constexpr std::int64_t kMax = std::numeric_limits<std::int64_t>::max();
  for (const SleepTime time :
       {SleepTime{kMax, 1ms}, SleepTime{kMax, 1ns}, SleepTime{kMax - 1, 1ms, 999'999ns},
        SleepTime{kMax / 999'999, 1ms}}) {
    self.is_waiting = false;
    const auto interrupter = interrupt_once_waiting();
    const auto result = sleep(self, time);
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error(), vm::kPendingException);
  }
}

TEST_F(SleepTest, AnInterruptEndsTheStretchOutsideTheVm) {
  self.tick = 24h;
  const auto interrupter = interrupt_once_waiting();
  const auto result = sleep_for(1h);
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error(), kSleepInterrupted);
  EXPECT_FALSE(self.interrupted);
}

TEST_F(SleepTest, AnInterruptThatRingsNoBellWinsOverTheTimeout) {
  self.while_outside_vm = [this] { self.interrupted = true; };
  const auto result = sleep_for(100us);
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error(), kSleepInterrupted);
  EXPECT_FALSE(self.interrupted);
}

TEST_F(SleepTest, AWakeUpWithoutTheFlagDoesNotEndIt) {
  int rings = 3;
  self.while_outside_vm = [&] {
    if (rings-- > 0) wake(self);
  };
  expect_whole_sleep(900us);
}

TEST_F(SleepTest, NoRacedInterruptIsLostOrSeenTwice) {
  constexpr int kRounds = 10'000;
  std::atomic<int> seen = 0;
  const std::jthread interrupter([&] {
    for (int sent = 0; sent < kRounds; ++sent) {
      interrupt(self);
      while (seen == sent) std::this_thread::yield();
    }
  });
  while (seen < kRounds) {
    self.tick = seen % 2 == 0 ? Nanos(24h) : 1ms;
    ASSERT_FALSE(sleep_for(1h));
    ++seen;
  }
  EXPECT_FALSE(self.interrupted);
}

TEST_F(SleepTest, WithoutPrecisionItRoundsUpToTheVmsUnit) {
  self.selected = false;
  for (const Nanos time : {Nanos(1), Nanos(1400us), Nanos(2ms)}) expect_whole_sleep(time);
  EXPECT_EQ(self.asked_of_vm, (std::vector<std::int64_t>{1, 2, 2}));
}

TEST_F(SleepTest, AnIdlePollerGetsTheVmsSleep) {
  wait::configure({});
  for (int i = 0; i < 50; ++i) expect_whole_sleep(1ns);
  EXPECT_GT(self.asked_of_vm.size(), 25U);
}

TEST_F(SleepTest, ARecordedSleepAsksTheVmForTheTimeThatItWasGiven) {
  self.watch = Watch::kRecords;
  self.while_outside_vm = [] { ADD_FAILURE() << "left the VM"; };
  for (const Nanos time : {Nanos(300us), Nanos(1ms), Nanos(3ms)}) expect_whole_sleep(time);
  EXPECT_EQ(self.asked_of_vm, (std::vector<std::int64_t>{1, 1, 3}));
}

TEST_F(SleepTest, TimeOutsideTheVmIsAddedToTheSums) {
  self.watch = Watch::kSums;
  const Nanos start = os::now();
  for (int i = 0; i < 20; ++i) expect_whole_sleep(900us);
  EXPECT_GT(self.waited_outside, 10ms);
  EXPECT_LT(self.waited_outside, os::now() - start);
}

TEST_F(SleepTest, TheGuardRestoresTheStateThatItFound) {
  const StateGuard parked(self, kParkedTimed);
  {
    const StateGuard asleep(self, kSleeping);
    EXPECT_EQ(self.current, kSleeping);
  }
  EXPECT_EQ(self.current, kParkedTimed);
}

}  // namespace
}  // namespace hotprims::prims
