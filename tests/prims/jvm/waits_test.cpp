// The whole contracts of sleep, park, Object.wait and interrupt, with no VM.

#include "prims/jvm/waits.hpp"

#include <atomic>
#include <functional>
#include <limits>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "prims/jvm/state_guard.hpp"
#include "prims/observe/watch.hpp"
#include "prims/wait/engine.hpp"
#include "tests/support/fake_vm_event.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::prims {
namespace {

using policy::Kind;

// A thread of a VM whose sleep takes units of `tick`.
struct FakeThread final : HostThread {
  Nanos tick = 1ms;
  bool trusts_timeouts = false;  // or else looks at the clock, as HotSpot does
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
  bool awaits_future() override { return false; }
  Name name() override { return {"fake"}; }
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
    } while (os::now() < end && !trusts_timeouts);
    return success();
  }

  void park_in_vm(const ParkTime& time) override {
    is_waiting = true;
    event.park_until(time.time == 0 ? kForever : os::now() + Nanos(time.time));
  }

  void monitor_wait_in_vm(const WaitTime& time) override {
    event.park_until(os::now() + time.millis * 1ms);
  }

  wait::End finish(wait::Wait& wait, wait::Doorbell& bell) override {
    EXPECT_EQ(current, wait.request().kind == Kind::kSleep ? kSleeping : kParkedTimed);
    while_outside_vm();
    is_waiting = true;
    return wait.finish(bell);
  }
};

class ContractTest : public ::testing::Test {
 protected:
  ContractTest() { wait::engine().configure({.is_budgeted = false, .times_every_wait = true}); }
  void TearDown() override {
    EXPECT_EQ(self.current, kRunnable);
    observe::set_waits_summed(false);
    observe::set_waits_recorded(Kind::kSleep, kForever);
  }

  static ledger::Totals totals_of(Kind kind) {
    return wait::engine().ledger().snapshot().all.of(kind);
  }

  // Every wait is precise and blocks. One that wakes late has no need to spin, so we ask for one.
  static void expect_served(Kind kind, const std::function<void()>& wait) {
    const ledger::Totals before = totals_of(kind);
    std::int64_t waits = 0;
    const auto more = [&](Counter ledger::Totals::* counter) {
      return (totals_of(kind).*counter).value() - (before.*counter).value();
    };
    for (; waits < 500 && (waits < 10 || more(&ledger::Totals::spins) == 0); ++waits) wait();
    EXPECT_EQ(more(&ledger::Totals::precise), waits);
    EXPECT_GT(more(&ledger::Totals::blocks), 0);
    EXPECT_GT(more(&ledger::Totals::spins), 0);
  }

  vm::JavaResult<void> sleep_for(Nanos time) {
    return JVM_Sleep(self, {time / self.tick, self.tick, time % self.tick});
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
      JVM_Interrupt(self);
    });
  }

  FakeThread self;
};

void expect_error(const vm::JavaResult<void>& result, const vm::JavaError& expected) {
  ASSERT_FALSE(result);
  EXPECT_STREQ(result.error().class_name, expected.class_name);
  EXPECT_STREQ(result.error().message, expected.message);
}

TEST_F(ContractTest, RefusesANegativeTimeAndLeavesTheFlag) {
  self.interrupted = true;
  for (const std::int64_t ticks : {std::int64_t{-1}, std::numeric_limits<std::int64_t>::min()}) {
    expect_error(JVM_Sleep(self, {ticks, 1ms}),
                 {"java/lang/IllegalArgumentException", "timeout value is negative"});
  }
  EXPECT_TRUE(self.interrupted);
  EXPECT_EQ(self.waits, 0);
}

TEST_F(ContractTest, ASetFlagIsClearedAndReportedUncounted) {
  for (const Nanos time : {Nanos(1), Nanos(1h)}) {
    self.interrupted = true;
    expect_error(sleep_for(time), {"java/lang/InterruptedException", "sleep interrupted"});
    EXPECT_FALSE(self.interrupted);
  }
  EXPECT_EQ(self.waits, 0);
}

TEST_F(ContractTest, ZeroYieldsOnceAndCounts) {
  EXPECT_TRUE(sleep_for(0ns));
  EXPECT_EQ(self.yields, 1);
  EXPECT_EQ(self.waits, 1);

  self.interrupted = true;
  expect_error(sleep_for(0ns), vm::kPendingException);
}

TEST_F(ContractTest, IsNeverEarlyCountsOnceAndNeverYields) {
  auto random = testing::seeded_random();
  for (int i = 0; i < 1200; ++i) {
    self.tick = random() % 2 == 0 ? Nanos(1ms) : 1ns;
    observe::set_waits_summed(random() % 3 == 0);
    observe::set_waits_recorded(Kind::kSleep, random() % 3 == 0 ? 1ms : kForever);
    expect_whole_sleep(Nanos(1 + random() % (i % 4 == 0 ? 2'500'000 : 80'000)));
    ASSERT_EQ(self.waits, i + 1);
    ASSERT_EQ(self.current, kRunnable);
  }
  EXPECT_EQ(self.yields, 0);
}

TEST_F(ContractTest, TheLongestTimesDoNotOverflowAndCanBeInterrupted) {
  constexpr std::int64_t kMax = std::numeric_limits<std::int64_t>::max();
  for (const SleepTime time :
       {SleepTime{kMax, 1ms}, SleepTime{kMax, 1ns}, SleepTime{kMax - 1, 1ms, 999'999ns},
        SleepTime{kMax / 999'999, 1ms}}) {
    self.is_waiting = false;
    const auto interrupter = interrupt_once_waiting();
    expect_error(JVM_Sleep(self, time), vm::kPendingException);
  }
}

TEST_F(ContractTest, AnInterruptEndsTheStretchOutsideTheVm) {
  self.tick = 24h;
  const auto interrupter = interrupt_once_waiting();
  expect_error(sleep_for(1h), kSleepInterrupted);
  EXPECT_FALSE(self.interrupted);
}

TEST_F(ContractTest, AnInterruptThatRingsNoBellWinsOverTheTimeout) {
  self.while_outside_vm = [this] { self.interrupted = true; };
  expect_error(sleep_for(100us), kSleepInterrupted);
  EXPECT_FALSE(self.interrupted);
}

TEST_F(ContractTest, AWakeUpWithoutTheFlagDoesNotEndIt) {
  int rings = 3;
  self.while_outside_vm = [&] {
    if (rings-- > 0) wake(self);
  };
  expect_whole_sleep(900us);
}

TEST_F(ContractTest, NoRacedInterruptIsLostOrSeenTwice) {
  constexpr int kRounds = 10'000;
  std::atomic<int> seen = 0;
  const std::jthread interrupter([&] {
    for (int sent = 0; sent < kRounds; ++sent) {
      JVM_Interrupt(self);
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

TEST_F(ContractTest, WithoutPrecisionItRoundsUpToTheVmsUnit) {
  wait::engine().configure({.thread_patterns = {"other"}});
  for (const Nanos time : {Nanos(1), Nanos(1400us), Nanos(2ms)}) expect_whole_sleep(time);
  EXPECT_EQ(self.asked_of_vm, (std::vector<std::int64_t>{1, 2, 2}));
}

TEST_F(ContractTest, AnIdlePollerGetsTheVmsSleep) {
  wait::engine().configure({});
  for (int i = 0; i < 50; ++i) expect_whole_sleep(1ns);
  EXPECT_GT(self.asked_of_vm.size(), 25U);
}

TEST_F(ContractTest, ARecordedSleepAsksTheVmForTheTimeThatItWasGiven) {
  observe::set_waits_recorded(Kind::kSleep, 0ns);
  self.while_outside_vm = [] { ADD_FAILURE() << "left the VM"; };
  for (const Nanos time : {Nanos(300us), Nanos(1ms), Nanos(3ms)}) expect_whole_sleep(time);
  EXPECT_EQ(self.asked_of_vm, (std::vector<std::int64_t>{1, 1, 3}));
}

TEST_F(ContractTest, TimeOutsideTheVmIsAddedToTheSums) {
  observe::set_waits_summed(true);
  const Nanos start = os::now();
  for (int i = 0; i < 20; ++i) expect_whole_sleep(900us);
  EXPECT_GT(self.waited_outside, 10ms);
  EXPECT_LT(self.waited_outside, os::now() - start);
}

TEST_F(ContractTest, SoDoesOneThatAStallCouldBringOverTheThreshold) {
  observe::set_waits_recorded(Kind::kSleep, 20ms);
  for (const Nanos time : {Nanos(300us), Nanos(1ms), Nanos(5ms)}) expect_whole_sleep(time);
  EXPECT_EQ(self.asked_of_vm, (std::vector<std::int64_t>{1, 5}));
}

TEST_F(ContractTest, ARefusedSleepThatStockRoundsDownIsHeldOnAndNotRoundedUp) {
  wait::engine().configure({.thread_patterns = {"other"}});
  const Nanos start = os::now();
  EXPECT_TRUE(JVM_Sleep(self, {.ticks = 1, .tick = 1ms, .rest = 400us, .stock_rounding = -400us}));
  EXPECT_GE(os::now() - start, 1400us);
  EXPECT_EQ(self.asked_of_vm, (std::vector<std::int64_t>{1}));
}

// To the waiter, a timer that fires an hour early is a clock that has stepped back by an hour.
TEST_F(ContractTest, AfterTheClockStepsBackItEndsWhenTheVmsSleepWould) {
  const testing::FakeTimedWait early(
      [](pthread_cond_t*, pthread_mutex_t*, const timespec*) { return ETIMEDOUT; });
  self.trusts_timeouts = true;
  for (const Nanos tick : {Nanos(1), Nanos(1ms)}) {
    self.tick = tick;
    EXPECT_TRUE(sleep_for(1h));
  }
  Unsafe_Park(self, {.is_absolute = false, .time = Nanos(1h).count()});
  JVM_MonitorWait(self, {.millis = 3'600'000});
  EXPECT_FALSE(wait::engine().has_given_up());
}

TEST_F(ContractTest, WeServeEachKindOfWait) {
  for (const Nanos tick : {Nanos(1), Nanos(1ms)}) {
    self.tick = tick;
    for (const Nanos time : {Nanos(500us), Nanos(2ms)}) {
      expect_served(Kind::kSleep, [&] { expect_whole_sleep(time); });
    }
  }
  expect_served(Kind::kPark, [&] { Unsafe_Park(self, {.is_absolute = false, .time = 500'000}); });
  expect_served(Kind::kObjectWait, [&] { JVM_MonitorWait(self, {.millis = 1}); });
}

TEST_F(ContractTest, AParkWithNoTimeoutTakesTheSamePathAndIsTheVms) {
  const std::int64_t calls = totals_of(Kind::kPark).calls();
  self.while_outside_vm = [] { ADD_FAILURE() << "left the VM"; };
  const auto interrupter = interrupt_once_waiting();
  Unsafe_Park(self, {.is_absolute = false, .time = 0});
  EXPECT_TRUE(self.interrupted);
  EXPECT_EQ(totals_of(Kind::kPark).calls(), calls);
}

TEST_F(ContractTest, TheGuardRestoresTheStateThatItFound) {
  const StateGuard parked(self, kParkedTimed);
  {
    const StateGuard asleep(self, kSleeping);
    EXPECT_EQ(self.current, kSleeping);
  }
  EXPECT_EQ(self.current, kParkedTimed);
}

TEST(WaitTime, KnowsWhetherTheFlightRecorderWillRecordIt) {
  observe::set_waits_recorded(policy::Kind::kObjectWait, 20ms);
  EXPECT_EQ(WaitTime{.millis = 20}.request().watch, policy::Watch::kWillRecord);
  EXPECT_EQ(WaitTime{.millis = 10}.request().watch, policy::Watch::kNothing);
  observe::set_waits_recorded(policy::Kind::kObjectWait, kForever);
}

}  // namespace
}  // namespace hotprims::prims
