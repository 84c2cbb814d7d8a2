// The first stage of a wait, between real threads.

#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include <gtest/gtest.h>

#include "prims/os/cpu_load.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/wait.hpp"
#include "tests/support/fake_vm_event.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::wait {
namespace {

struct Asker final : Caller {
  Name name() override { return {}; }
  bool awaits_future() override { return true; }
};

// True if it took the permit.
bool park(testing::FakeVmEvent& event, Nanos timeout) {
  Asker caller;
  const auto deadline = timeout == kForever ? os::Deadline{} : os::Deadline::after(timeout);
  Wait wait({.kind = policy::Kind::kPark, .deadline = deadline}, caller);
  return wait.in_vm([&] { return event.park_until(deadline.end); });
}

// Has the calling thread's next wait spin, whatever the machine is doing.
void make_hopeful() {
  policy::HandOffs& hand_offs = Waiter::current().habits.hand_offs = {};
  for (int i = 0; i < 16; ++i) {
    hand_offs.note_signal_sent({}, [] { return 0ns; });
    hand_offs.is_worth_watching(policy::Kind::kPark, [] { return 0ns; }, [] { return true; });
    hand_offs.learn(hand_offs.plan({.max_spin = 50us}), {.signalled_after = 1us, .wake_up = 10us});
  }
}

class HandOffTest : public ::testing::Test {
 protected:
  HandOffTest() { engine().configure({.is_budgeted = false, .times_every_wait = true}); }

  static std::int64_t count(Counter ledger::HandOffTotals::* which) {
    return (engine().ledger().snapshot().all.hand_offs.*which).value();
  }
};

// Answers come at once, and all round the moment at which the spin gives up.
TEST_F(HandOffTest, NoRacedSignalIsLost) {
  std::array<testing::FakeVmEvent, 2> events;
  std::atomic<int> turn = 0;
  std::atomic<int> last = 0;
  const auto play = [&](std::size_t seat) {
    auto random = testing::seeded_random();
    for (auto next = static_cast<int>(seat); next <= last; next += 2) {
      make_hopeful();
      while (turn != next) park(events.at(seat), random() % 2 == 0 ? kForever : 1h);
      const auto delay = os::Deadline::after(Nanos(random() % 2 == 0 ? 0 : random() % 40'000));
      while (!delay.has_passed()) os::spin_pause();
      ++turn;
      events.at(1 - seat).unpark(random() % 8 == 0 ? &hooks::cond_broadcast : &hooks::cond_signal);
    }
  };
  const std::int64_t caught = count(&ledger::HandOffTotals::caught);
  const std::int64_t missed = count(&ledger::HandOffTotals::missed);
  last = 20'000;
  std::jthread other(play, 1);
  play(0);
  other.join();
  EXPECT_EQ(turn, last + 1);
  EXPECT_GT(count(&ledger::HandOffTotals::missed), missed);
  EXPECT_TRUE(count(&ledger::HandOffTotals::caught) > caught || os::allowed_cores() == 1);
}

TEST_F(HandOffTest, ATimedWaitWhoseSpinFailsLastsItsTimeWhetherPreciseOrNot) {
  using enum os::Clock;
  for (const auto& [is_precise, clock] :
       {std::pair{true, kMonotonic}, {false, kMonotonic}, {true, kWall}, {false, kWall}}) {
    testing::FakeVmEvent event(clock);
    // Without a budget all waits are precise, and with a spent one none is.
    engine().configure({.is_budgeted = !is_precise, .times_every_wait = true});
    engine().policy().budget().set_room({.cores = 0, .idle = 1});
    make_hopeful();
    Waiter::current().habits.hand_offs.note_signal_sent({}, [] { return os::now() + 1h; });
    Waiter::current().habits.hand_offs.end_review(policy::Refusal::kNone);
    Waiter::current().account().rename("");
    const std::int64_t missed = count(&ledger::HandOffTotals::missed);

    Asker caller;
    const os::Deadline deadline{clock, os::now(clock), os::now(clock) + 20ms};
    {
      Wait wait({.kind = policy::Kind::kObjectWait, .deadline = deadline}, caller);
      EXPECT_EQ(wait.plan().grade == policy::Grade::kPrecise, is_precise);
      EXPECT_FALSE(wait.in_vm([&] { return event.park_until(deadline.end); }));
    }
    EXPECT_TRUE(deadline.has_passed());
    EXPECT_EQ(count(&ledger::HandOffTotals::missed), missed + 1);
  }
}

TEST_F(HandOffTest, AProfilersSignalsDoNotEndAWaitWhoseSpinHasFailed) {
  struct sigaction ignore{};
  ignore.sa_handler = [](int /*signal*/) {};
  sigaction(SIGPROF, &ignore, nullptr);
  testing::FakeVmEvent event;
  std::jthread waiter([&] {
    make_hopeful();
    EXPECT_TRUE(park(event, kForever));
  });
  for (int i = 0; i < 20; ++i) {
    std::this_thread::sleep_for(1ms);
    pthread_kill(waiter.native_handle(), SIGPROF);
  }
  event.unpark();
}

TEST_F(HandOffTest, ASignalGoesToTheConditionOnlyIfTheRingIsNotEnough) {
  static int signals = 0;
  const auto real = std::exchange(hooks::next_cond_signal, [](pthread_cond_t* /*condition*/) {
    ++signals;
    return 0;
  });
  pthread_cond_t condition{};
  for (const bool is_on_condition : {false, true}) {
    Doorbell bell(&condition);
    if (is_on_condition) bell.note_block_elsewhere();
    signals = 0;
    hooks::cond_signal(&condition);
    EXPECT_TRUE(bell.has_rung());
    EXPECT_EQ(signals, is_on_condition ? 1 : 0);
  }
  hooks::next_cond_signal = real;
}

TEST(DoorbellAnswer, TellsTheWakerWhatItHasWoken) {
  const int address = 0;
  for (const bool blocks : {false, true}) {
    for (const bool awaits_future : {false, true}) {
      Doorbell bell(&address, awaits_future);
      if (blocks) bell.note_block_elsewhere();
      const policy::Woken woken = Doorbell::ring(&address).woken;
      EXPECT_EQ(woken.state == policy::Woken::State::kSpinning, !blocks);
      EXPECT_EQ(woken.awaits_future, awaits_future);
    }
  }
}

TEST(DoorbellDetails, TellAWaiterThatBlockedWhenAndWhereItRang) {
  const int address = 0;
  for (const bool blocks : {false, true}) {
    Doorbell bell(&address);
    if (blocks) bell.note_block_elsewhere();
    EXPECT_FALSE(bell.details(os::now(), 0));
    const Nanos before = os::now();
    Doorbell::ring(&address);
    const Nanos later = os::now() + 1s;
    const auto ring = bell.details(later, 9000);
    ASSERT_EQ(ring.has_value(), blocks);
    if (!blocks) continue;
    EXPECT_TRUE(ring->ago >= 1s && ring->ago <= later - before);
    EXPECT_FALSE(ring->is_from_that_core);
    int cores_matched = 0;
    for (int core = 0; core < 8192; ++core) {
      cores_matched += bell.details(later, core)->is_from_that_core ? 1 : 0;
    }
    EXPECT_EQ(cores_matched, 1);
  }
}

}  // namespace
}  // namespace hotprims::wait
