// A timer thread, and the thread that it wakes each time that it fires.

#include <atomic>
#include <mutex>
#include <thread>

#include <gtest/gtest.h>

#include "prims/wait/engine.hpp"
#include "prims/wait/wait.hpp"
#include "tests/support/fake_vm_event.hpp"
#include "tests/support/nameless.hpp"

namespace hotprims::wait {
namespace {

using testing::Nameless;

TEST(Succession, AlertsOnlyAThreadThatItsTimerHasWokenPromptlyTwiceRunning) {
  const int first = 0;
  const int second = 0;
  policy::Succession timer;
  const auto fire = [&](const void* address, Nanos delay) {
    timer.note_fired(1s);
    if (address != nullptr) timer.note_signal(address, [delay] { return 1s + delay; });
    return timer.successor_to_alert();
  };
  EXPECT_EQ(fire(&first, 2us), nullptr);
  EXPECT_EQ(fire(&first, 2us), &first);
  EXPECT_FALSE(timer.note_signal(&second, [] { return 1s; }));
  EXPECT_EQ(fire(&first, 2us), &first);
  EXPECT_EQ(fire(nullptr, 0us), nullptr);
  EXPECT_EQ(fire(&second, 2us), nullptr);
  EXPECT_EQ(fire(&second, 1ms), nullptr);
}

TEST(Succession, AnAlertWakesAThreadOnItsBellAndIsNoRing) {
  const int address = 0;
  Doorbell bell(&address);
  const std::jthread timer([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      Doorbell::alert(&address);
      std::this_thread::sleep_for(1ms);
    }
  });
  EXPECT_EQ(bell.wait_for(1h, os::Clock::kMonotonic), os::FutexEnd::kReturned);
  EXPECT_FALSE(bell.has_rung());
  EXPECT_TRUE(Doorbell::ring(&address, true).is_enough);
  EXPECT_TRUE(bell.was_rung_by_timer());
}

TEST(Succession, ATimerThreadAlertsBeforeItFires) {
  engine().configure({.is_budgeted = false});
  pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
  std::atomic<bool> was_alerted = false;
  const std::jthread successor([&] {
    while (!was_alerted) {
      Doorbell bell(&condition);
      was_alerted =
          bell.wait_for(1h, os::Clock::kMonotonic) == os::FutexEnd::kReturned && !bell.has_rung();
    }
  });
  Nameless caller;
  while (!was_alerted) {
    Doorbell interrupt(&caller);
    EXPECT_EQ(Wait({.deadline = os::Deadline::after(1ms)}, caller).finish(interrupt),
              End::kTimedOut);
    hooks::cond_signal(&condition);
  }
}

TEST(Succession, TheSuccessorComesToListenAndWakesOnlyForItsPermit) {
  engine().configure({.is_budgeted = false});
  Nameless caller;
  testing::FakeVmEvent work;
  std::atomic<int> handled = 0;
  std::atomic<int> listened = 0;
  // A signal that is held up until the next park ends that too, with hotprims or without.
  std::mutex signalling;
  std::jthread worker([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const auto deadline = os::Deadline::after(1h);
      Wait wait({.kind = policy::Kind::kPark, .deadline = deadline}, caller);
      listened += wait.plan().spin_on_alert > 0ns ? 1 : 0;
      EXPECT_TRUE(wait.in_vm([&] { return work.park_until(deadline.end); }));
      const std::scoped_lock after_signal(signalling);
      ++handled;
    }
  });

  testing::FakeVmEvent never;
  for (int ticks = 0, alerts = 0; alerts < 20 || listened < 20; ++ticks) {
    while (handled != ticks) std::this_thread::yield();
    {
      const auto deadline = os::Deadline::after(1ms);
      Wait wait({.kind = policy::Kind::kObjectWait, .deadline = deadline}, caller);
      alerts += wait.plan().successor != nullptr ? 1 : 0;
      EXPECT_FALSE(wait.in_vm([&] { return never.park_until(deadline.end); }));
    }
    const std::scoped_lock locked(signalling);
    work.unpark();
  }
  worker.request_stop();
  work.unpark();
}

}  // namespace
}  // namespace hotprims::wait
