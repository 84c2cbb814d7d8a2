// The wait path on the real machine: doorbells, the takeover of a condition variable, timer slack.

#include "prims/wait/wait.hpp"

#include <sys/prctl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <deque>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "prims/os/timer_slack.hpp"
#include "prims/wait/engine.hpp"
#include "tests/support/fake_vm_event.hpp"
#include "tests/support/mutate.hpp"
#include "tests/support/nameless.hpp"

namespace hotprims::wait {
namespace {

using os::Deadline;
using policy::Grade;
using policy::Kind;
using policy::Request;
using Stage = Wait::Stage;
using testing::FakeTimedWait;
using testing::FakeVmEvent;

// A wait this long has to be woken: the test would be killed before it timed out.
constexpr Nanos kOnlyIfWoken = 1h;

using testing::Nameless;

Request request_for(Kind kind, Nanos length) {
  return {.kind = kind, .deadline = Deadline::after(length)};
}

class WaitTest : public ::testing::Test {
 protected:
  WaitTest() { engine().configure({.is_budgeted = false}); }

  // Wholly outside the VM.
  End wait_for(const Deadline& deadline) {
    Doorbell bell(&deadline);
    return Wait({.deadline = deadline}, caller).finish(bell);
  }

  // Gives whether it took the permit.
  static bool park(Wait& wait, FakeVmEvent& event) {
    return wait.in_vm([&] { return event.park_until(os::now() + wait.plan().in_vm); });
  }

  Nameless caller;
};

TEST_F(WaitTest, IsNeverEarly) {
  auto random = testing::seeded_random();
  for (int i = 0; i < 3000; ++i) {
    const auto deadline = Deadline::after(Nanos(1 + random() % 300'000));
    ASSERT_EQ(wait_for(deadline), End::kTimedOut);
    ASSERT_GE(os::now(), deadline.end);
  }
}

TEST_F(WaitTest, GivesAThreadItsOwnTimerSlackBack) {
  std::jthread([this] {
    for (const Nanos slack : {Nanos(1), Nanos(77'777), Nanos(3ms), Nanos(5s)}) {
      prctl(PR_SET_TIMERSLACK, slack.count(), 0L, 0L, 0L);
      const auto deadline = Deadline::after(60us);
      EXPECT_EQ(wait_for(deadline), End::kTimedOut);
      EXPECT_GE(os::now(), deadline.end);
      EXPECT_EQ(os::timer_slack(), slack);
    }
  });
}

TEST_F(WaitTest, SignalsDoNotShortenAWait) {
  struct sigaction quiet{};
  quiet.sa_handler = [](int) {};
  sigaction(SIGUSR1, &quiet, nullptr);
  const std::jthread profiler([waiter = pthread_self()](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      pthread_kill(waiter, SIGUSR1);
      std::this_thread::sleep_for(200us);
    }
  });
  const auto deadline = Deadline::after(30ms);
  EXPECT_EQ(wait_for(deadline), End::kTimedOut);
  EXPECT_GE(os::now(), deadline.end);
}

TEST(Doorbell, RingsOnlyTheBellAtItsAddressAndKnowsWhenItFoundNoPlace) {
  const std::vector<int> addresses(20'000);  // more than there are places
  Doorbell::ring(&addresses[1]);
  std::deque<Doorbell> bells;
  for (const int& address : addresses) bells.emplace_back(&address);
  for (std::size_t i = 0; i < addresses.size(); i += 2) Doorbell::ring(&addresses[i]);
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    ASSERT_EQ(bells[i].has_rung(), i % 2 == 0 && bells[i].is_hung());
    ASSERT_TRUE(bells[i].is_hung() || i > 5000);
  }
  // Which of them find no place depends on where the vector lies.
  EXPECT_FALSE(std::ranges::all_of(bells, &Doorbell::is_hung));
}

// The VM's interrupt flag is written and read with no order of its own.
TEST(Doorbell, AWaiterSeesAPlainFlagOrHearsTheRing) {
  constexpr int kRounds = 100'000;
  struct alignas(1024) Line {
    int word;
  };
  std::array<Line, 6> ahead{};  // Slow stores before the flag's hold it up, even on x86.
  alignas(64) int flag = 0;     // Unoptimised, std::atomic makes every access a fence.
  alignas(64) std::atomic<int> begun = 0;
  alignas(64) std::atomic<int> rung = 0;
  const auto await = [](const std::atomic<int>& counter, int round) {
    for (int turns = 0; counter < round; ++turns) {
      if (turns > 1000) std::this_thread::yield();
    }
  };
  const std::jthread waker([&] {
    for (int round = 1; round <= kRounds; ++round) {
      await(begun, round);
      for (Line& line : ahead) __atomic_store_n(&line.word, round, __ATOMIC_RELAXED);
      __atomic_store_n(&flag, round, __ATOMIC_RELAXED);
      Doorbell::ring(&flag);
      rung = round;
    }
  });
  int lost = 0;
  for (int round = 1; round <= kRounds; ++round) {
    for (Line& line : ahead) line.word = 0;
    begun = round;
    for (int turn = round % 256; turn > 0; --turn) std::ignore = ahead.size();
    const Doorbell bell(&flag);
    const bool saw_flag = __atomic_load_n(&flag, __ATOMIC_RELAXED) == round;
    await(rung, round);
    if (!saw_flag && !bell.has_rung()) ++lost;
  }
  EXPECT_EQ(lost, 0);
}

TEST_F(WaitTest, NoRingIsLost) {
  constexpr int kRounds = 20'000;
  std::atomic<int> turn = 0;
  std::array<int, 2> addresses{};
  const auto play = [&](int seat) {
    for (int next = seat; next < kRounds; next += 2) {
      while (true) {
        Doorbell bell(&addresses.at(seat == 0 ? 0 : 1));
        if (turn == next) break;
        ASSERT_EQ(Wait(request_for(Kind::kSleep, kOnlyIfWoken), caller).finish(bell), End::kWoken);
      }
      ++turn;
      Doorbell::ring(&addresses.at(seat == 0 ? 1 : 0));
    }
  };
  std::jthread other(play, 1);
  play(0);
  other.join();
  EXPECT_EQ(turn, kRounds);
}

TEST_F(WaitTest, AnObjectWaitLeavesTheVmAheadOfItsTimeAndStillLastsIt) {
  FakeVmEvent event;
  for (int left_ahead = 0; left_ahead < 3;) {
    const Request request = request_for(Kind::kObjectWait, 5ms);
    {
      Wait wait(request, caller);
      ASSERT_FALSE(park(wait, event));
      left_ahead += request.deadline.has_passed() ? 0 : 1;
    }
    ASSERT_TRUE(request.deadline.has_passed());
  }
}

TEST_F(WaitTest, AWaitThatAToolIsTimingLastsToTheVmsOwnTimeout) {
  FakeVmEvent event;
  for (int i = 0; i < 300; ++i) {
    Wait wait({.kind = Kind::kObjectWait,
               .deadline = Deadline::after(200us),
               .watch = policy::Watch::kSums},
              caller);
    std::this_thread::sleep_for(10us);
    const Nanos vm_end = os::now() + 200us;
    ASSERT_FALSE(wait.in_vm([&] { return event.park_until(vm_end); }));
    ASSERT_GE(os::now(), vm_end);
    ASSERT_EQ(wait.stage(), Stage::kOver);
  }
}

TEST_F(WaitTest, ASleepHoldsTheVmsShorterWaitOnAndLeavesTheSpin) {
  FakeVmEvent event;
  Wait wait({.deadline = Deadline::after(200ms), .unit = 100ms}, caller);
  ASSERT_EQ(wait.plan().in_vm, 100ms);
  EXPECT_EQ(wait.stage(), Stage::kPlanned);
  EXPECT_FALSE(park(wait, event));
  EXPECT_EQ(wait.stage(), Stage::kUnfinished);
  EXPECT_LE(wait.left(), 60us);
  Doorbell bell(&wait);
  EXPECT_EQ(wait.finish(bell), End::kTimedOut);
  EXPECT_EQ(wait.stage(), Stage::kOver);
}

TEST_F(WaitTest, ItPassesOverTheVmsWaitsWithAnotherTimeout) {
  FakeVmEvent event;
  Wait wait(request_for(Kind::kPark, kOnlyIfWoken), caller);
  wait.in_vm([&] {
    EXPECT_FALSE(event.park_until(os::now() + 1ms));
    EXPECT_EQ(wait.stage(), Stage::kAnnounced);
  });
  EXPECT_EQ(wait.stage(), Stage::kOver);
}

TEST_F(WaitTest, AWaitMayBeMadeOnTheWayIntoAnother) {
  FakeVmEvent event;
  Wait outer(request_for(Kind::kPark, 200ms), caller);
  outer.in_vm([&] {
    Wait inner(request_for(Kind::kObjectWait, 1ms), caller);
    park(inner, event);
    event.park_until(os::now() + 200ms);
  });
  EXPECT_EQ(outer.stage(), Stage::kUnfinished);
}

TEST_F(WaitTest, ItWaitsOnTheWallClock) {
  FakeVmEvent event(os::Clock::kWall);
  const auto deadline = Deadline::on_wall_clock(os::now(os::Clock::kWall) + 200ms);
  Wait wait({.kind = Kind::kPark, .deadline = deadline}, caller);
  wait.in_vm([&] {
    EXPECT_FALSE(event.park_until(deadline.end));
    EXPECT_EQ(wait.stage(), Stage::kOver);
  });
  EXPECT_TRUE(deadline.has_passed());
}

// With a slack of almost all of the wait, the first block's timer is due at once. That leaves the
// rest to the later stages, where only the doorbell can end it.
TEST_F(WaitTest, NoSignalIsLostInAnyStageInsideTheVm) {
  for (const Nanos slack : {Nanos(50us), kOnlyIfWoken - 300us}) {
    std::array<FakeVmEvent, 2> events;
    std::atomic<int> permits = 0;
    const auto play = [&](FakeVmEvent& own, FakeVmEvent& other) {
      for (int taken = 0; taken < 2000;) {
        Waiter::current().known_slack = slack;
        Wait wait(request_for(Kind::kObjectWait, kOnlyIfWoken), caller);
        if (!park(wait, own)) continue;
        if (++taken % 4 == 0) std::this_thread::sleep_for(300us);
        ++permits;
        other.unpark();
      }
    };
    std::jthread second([&] { play(events[1], events[0]); });
    events[0].unpark();
    std::jthread([&] { play(events[0], events[1]); }).join();
    second.join();
    EXPECT_EQ(permits, 4000);
  }
}

TEST_F(WaitTest, AfterAFailedBlockAllWaitsAreTheVms) {
  const FakeTimedWait broken(
      [](pthread_cond_t*, pthread_mutex_t*, const timespec*) { return EINVAL; });
  FakeVmEvent event;
  Wait wait(request_for(Kind::kPark, kOnlyIfWoken), caller);
  EXPECT_EQ(wait.plan().grade, Grade::kPrecise);
  park(wait, event);
  EXPECT_TRUE(engine().has_given_up());
  EXPECT_EQ(Wait(request_for(Kind::kPark, 1ms), caller).plan().refusal, policy::Refusal::kGivenUp);
}

TEST_F(WaitTest, ThePriceOfABlockIsTheCpuThatItReallyTakes) {
  static constexpr Nanos kBurnt = 200us;
  const FakeTimedWait costly(
      [](pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* end) {
        for (const Nanos start = os::now(os::Clock::kThreadCpu);
             os::now(os::Clock::kThreadCpu) < start + kBurnt;) {
          os::spin_pause();
        }
        return pthread_cond_timedwait(condition, mutex, end);
      });
  FakeVmEvent event;
  Nanos quoted{};
  for (int i = 0; i < 1000 && quoted < kBurnt / 4; ++i) {
    Wait wait(request_for(Kind::kObjectWait, 700us), caller);
    park(wait, event);
    quoted = wait.plan().quote.each_block;
  }
  EXPECT_GE(quoted, kBurnt / 4);
}

TEST_F(WaitTest, OptionsCanBeSwappedWhileThreadsWait) {
  std::array<std::atomic<int>, 2> waits{};  // stock ones, and ours
  const auto keep_waiting = [&](const std::stop_token& stop) {
    FakeVmEvent event;
    while (!stop.stop_requested()) {
      const Request request = request_for(Kind::kObjectWait, 100us);
      {
        Wait wait(request, caller);
        wait.in_vm([&] { event.park_until(os::now() + 100us); });
        ++waits.at(wait.plan().grade == Grade::kStock ? 0 : 1);
      }
      EXPECT_TRUE(request.deadline.has_passed());
    }
  };
  const std::array threads{std::jthread(keep_waiting), std::jthread(keep_waiting)};
  for (std::size_t round = 0; round < 100; ++round) {
    const bool is_served = round % 2 == 1;
    engine().configure({.is_budgeted = false,
                        .thread_patterns = {is_served ? "*" : "nobody"},
                        .times_every_wait = round % 3 == 0});
    for (const int seen = waits.at(round % 2); waits.at(round % 2) < seen + 3;) {
      std::this_thread::sleep_for(50us);
    }
  }
}

#ifndef NDEBUG
TEST_F(WaitTest, AStageOutOfOrderIsCaught) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  Wait wait(request_for(Kind::kPark, 1us), caller);
  Doorbell bell(&wait);
  wait.finish(bell);
  EXPECT_DEATH(wait.finish(bell), "may_follow");
}
#endif

TEST_F(WaitTest, OptionsThatComeBackTakeNoMoreMemory) {
  const policy::Config* const first = &engine().config();
  engine().configure({.max_spin = 7us, .is_budgeted = false});
  EXPECT_NE(&engine().config(), first);
  engine().configure({.is_budgeted = false});
  EXPECT_EQ(&engine().config(), first);
}

}  // namespace
}  // namespace hotprims::wait
