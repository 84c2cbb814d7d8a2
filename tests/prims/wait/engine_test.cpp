// The engine on the real machine: doorbells, the takeover of a condition variable, timer slack.

#include "prims/wait/engine.hpp"

#include <sys/prctl.h>

#include <array>
#include <atomic>
#include <csignal>
#include <deque>
#include <thread>

#include <gtest/gtest.h>

#include "prims/os/timer_slack.hpp"
#include "prims/wait/takeover.hpp"
#include "tests/support/fake_vm_event.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::wait {
namespace {

using testing::FakeVmEvent;

// A wait this long has to be woken: the test would be killed before it timed out.
constexpr Nanos kOnlyIfWoken = 1h;

class EngineTest : public ::testing::Test {
 protected:
  EngineTest() { configure({.budgeted = false, .fixed_cores = {}}); }

  static End wait_for(const Deadline& deadline) {
    Doorbell bell(&deadline);
    return PreciseWait(deadline).finish(bell);
  }
};

TEST_F(EngineTest, IsNeverEarly) {
  auto random = testing::seeded_random();
  for (int i = 0; i < 3000; ++i) {
    const auto deadline = Deadline::after(Nanos(random() % 300'000));
    ASSERT_EQ(wait_for(deadline), End::kTimedOut);
    ASSERT_GE(os::now(), deadline.end);
  }
}

TEST_F(EngineTest, GivesAThreadItsOwnTimerSlackBack) {
  std::jthread([] {
    for (const Nanos slack : {Nanos(1), Nanos(77'777), Nanos(3ms), Nanos(5s)}) {
      prctl(PR_SET_TIMERSLACK, slack.count(), 0L, 0L, 0L);
      const auto deadline = Deadline::after(60us);
      EXPECT_EQ(wait_for(deadline), End::kTimedOut);
      EXPECT_GE(os::now(), deadline.end);
      EXPECT_EQ(os::timer_slack(), slack);
    }
  });
}

TEST_F(EngineTest, SignalsDoNotShortenAWait) {
  struct sigaction quiet {};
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

TEST(Doorbell, RingsOnlyTheBellAtItsAddress) {
  std::array<char, 10'000> addresses{};  // far more than there are buckets
  Doorbell::ring(&addresses[1]);
  std::deque<Doorbell> bells;
  for (const char& address : addresses) bells.emplace_back(&address);
  for (std::size_t i = 0; i < addresses.size(); i += 2) Doorbell::ring(&addresses[i]);
  for (std::size_t i = 0; i < addresses.size(); ++i) ASSERT_EQ(bells[i].has_rung(), i % 2 == 0);
}

TEST_F(EngineTest, NoRingIsLost) {
  constexpr int kRounds = 20'000;
  std::atomic<int> turn = 0;
  std::array<char, 2> addresses{};
  const auto play = [&](int seat) {
    for (int next = seat; next < kRounds; next += 2) {
      while (true) {
        Doorbell bell(&addresses.at(seat == 0 ? 0 : 1));
        if (turn == next) break;
        ASSERT_EQ(PreciseWait(Deadline::after(kOnlyIfWoken)).finish(bell), End::kWoken);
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

TEST_F(EngineTest, ATakeoverOfAllStagesLastsToTheVmsOwnTimeout) {
  FakeVmEvent event;
  for (int i = 0; i < 300; ++i) {
    PreciseWait wait(Deadline::after(200us));
    const Takeover takeover(wait, 200us, Takeover::Stages::kAll);
    std::this_thread::sleep_for(10us);
    const Nanos vm_end = os::now() + 200us;
    ASSERT_FALSE(event.park_until(vm_end));
    ASSERT_GE(os::now(), vm_end);
    ASSERT_FALSE(takeover.left_unfinished());
  }
}

TEST_F(EngineTest, ATakeoverOfTheBlocksStretchesAShorterWaitAndLeavesTheSpin) {
  FakeVmEvent event;
  PreciseWait wait(Deadline::after(200ms));
  const Takeover takeover(wait, 1ms, Takeover::Stages::kBlocks);
  EXPECT_FALSE(event.park_until(os::now() + 1ms));
  EXPECT_TRUE(takeover.left_unfinished());
  EXPECT_GE(os::now(), wait.deadline().end - 50us);
}

TEST_F(EngineTest, APlainWaitBlocksToItsEndInsideTheVmAndNeverSpins) {
  FakeVmEvent event;
  const Nanos slack = os::timer_slack();
  const Nanos spun = spending().spun;
  for (int i = 0; i < 300; ++i) {
    PreciseWait wait(Deadline::after(200us), Grade::kPlain);
    const Takeover takeover(wait, 1ns, Takeover::Stages::kBlocks);
    ASSERT_FALSE(event.park_until(os::now() + 1ns));
    ASSERT_TRUE(wait.deadline().has_passed());
    ASSERT_FALSE(takeover.left_unfinished());
  }
  EXPECT_EQ(spending().spun, spun);
  EXPECT_EQ(os::timer_slack(), slack);
}

TEST_F(EngineTest, ATakeoverPassesOverWaitsWithAnotherTimeout) {
  FakeVmEvent event;
  PreciseWait wait(Deadline::after(kOnlyIfWoken));
  const Takeover takeover(wait, kOnlyIfWoken, Takeover::Stages::kAll);
  EXPECT_FALSE(event.park_until(os::now() + 1ms));
  EXPECT_FALSE(wait.has_blocked());
}

TEST_F(EngineTest, ATakeoverWaitsOnTheWallClock) {
  FakeVmEvent event(os::Clock::kWall);
  const auto deadline = Deadline::on_wall_clock(os::now(os::Clock::kWall) + 200ms);
  PreciseWait wait(deadline);
  const Takeover takeover(wait, deadline.length(), Takeover::Stages::kAll);
  EXPECT_FALSE(event.park_until(deadline.end));
  EXPECT_TRUE(deadline.has_passed());
  EXPECT_TRUE(wait.has_blocked());
}

// A first block that times out at once leaves the whole wait to the later stages, where only the
// doorbell can end it.
TEST_F(EngineTest, NoSignalIsLostInAnyStageOfATakeover) {
  for (const bool in_later_stages : {false, true}) {
    const auto real = Takeover::next_timedwait;
    if (in_later_stages) {
      Takeover::next_timedwait = [](pthread_cond_t*, pthread_mutex_t*, const timespec*) {
        std::this_thread::sleep_for(1ns);
        return ETIMEDOUT;
      };
    }
    std::array<FakeVmEvent, 2> events;
    std::atomic<int> permits = 0;
    const auto play = [&](FakeVmEvent& own, FakeVmEvent& other) {
      for (int taken = 0; taken < 2000;) {
        PreciseWait wait(Deadline::after(kOnlyIfWoken));
        const Takeover takeover(wait, kOnlyIfWoken, Takeover::Stages::kAll);
        if (!own.park_until(os::now() + kOnlyIfWoken)) continue;
        ++taken;
        ++permits;
        other.unpark();
      }
    };
    std::jthread other([&] { play(events[1], events[0]); });
    events[0].unpark();
    play(events[0], events[1]);
    other.join();
    Takeover::next_timedwait = real;
    EXPECT_EQ(permits, 4000);
  }
}

TEST_F(EngineTest, AfterAFailedBlockAllWaitsAreTheVms) {
  const auto real = std::exchange(Takeover::next_timedwait, [](pthread_cond_t*, pthread_mutex_t*,
                                                               const timespec*) { return EINVAL; });
  const auto deadline = Deadline::after(kOnlyIfWoken);
  EXPECT_EQ(admit(deadline), Grade::kPrecise);
  PreciseWait wait(deadline);
  const Takeover takeover(wait, kOnlyIfWoken, Takeover::Stages::kAll);
  FakeVmEvent().park_until(os::now() + kOnlyIfWoken);
  Takeover::next_timedwait = real;
  EXPECT_EQ(admit(deadline), Grade::kStock);
}

}  // namespace
}  // namespace hotprims::wait
