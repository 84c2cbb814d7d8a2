// Waits for descriptors, on the real kernel and through the stand-ins for libc's calls.

#include "prims/wait/io_waits.hpp"

#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "prims/jvm/io_calls.hpp"
#include "prims/os/cpu_load.hpp"
#include "prims/os/timer_slack.hpp"
#include "prims/wait/engine.hpp"
#include "tests/support/mutate.hpp"
#include "tests/support/nameless.hpp"

namespace hotprims::wait {
namespace {

using os::Deadline;

using testing::Nameless;

int in_millis(const Epoll& epoll, Nanos timeout) {
  const auto millis = std::chrono::ceil<std::chrono::milliseconds>(std::min<Nanos>(timeout, 1h));
  return epoll_wait(epoll.descriptor, epoll.events, epoll.most, static_cast<int>(millis.count()));
}

// As epoll_pwait2, which the kernel may lack.
int in_nanos(const Epoll& epoll, Nanos timeout) {
  pollfd ready{.fd = epoll.descriptor, .events = POLLIN, .revents = 0};
  const timespec exact = os::to_timespec(std::min<Nanos>(timeout, 1h));
  return ppoll(&ready, 1, &exact, nullptr) < 0 ? -1 : in_millis(epoll, 0ns);
}

// An epoll with an eventfd, as Netty's has.
class Loop {
 public:
  Loop() {
    epoll_event wanted{.events = EPOLLIN | EPOLLET, .data = {.fd = wakeup}};
    epoll_ctl(epoll, EPOLL_CTL_ADD, wakeup, &wanted);
  }
  ~Loop() {
    close(epoll);
    close(wakeup);
  }
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  int select(Nanos timeout, Nanos unit = 1ms) {
    Nameless caller;
    return wait::select({epoll, &event, 1, unit, unit == 1ms ? &in_millis : &in_nanos}, timeout,
                        caller);
  }

  void wake() const { prims::Libc_write<&eventfd_write, int, int, eventfd_t>(wakeup, 1); }

  const int epoll = epoll_create1(0);
  const int wakeup = eventfd(0, 0);
  epoll_event event{};
};

class IoWaitsTest : public ::testing::Test {
 protected:
  IoWaitsTest() { engine().configure({.is_budgeted = false, .times_every_wait = true}); }

  static std::int64_t precise_selects() {
    return engine().ledger().snapshot().all.of(policy::Kind::kSelect).precise.value();
  }

  // As after a slow answer.
  static void skip_next_hand_off() { Waiter::current().habits.hand_offs.learn({}, {}); }

  Loop loop;
};

TEST_F(IoWaitsTest, ATimeoutIsOursAndNeverEarly) {
  auto random = testing::seeded_random();
  const std::int64_t before = precise_selects();
  for (int i = 0; i < 60; ++i) {
    const Nanos unit = i % 2 == 0 ? Nanos(1ms) : 1ns;
    const Nanos length =
        i % 10 < 2 ? Nanos(25ms) : unit + Nanos(random() % 3'000'000) / unit * unit;
    if (random() % 2 == 0) {  // It then expects the next to end by an event too.
      loop.wake();
      ASSERT_EQ(loop.select(1h), 1);
    }
    const auto deadline = Deadline::after(length);
    ASSERT_EQ(loop.select(length, unit), 0);
    ASSERT_TRUE(deadline.has_passed());
  }
  EXPECT_EQ(precise_selects(), before + 60);
}

TEST_F(IoWaitsTest, ALongWaitAfterEventsIsPlannedLateAndLastsItsTimeOnce) {
  static Nanos asked_for;
  const Epoll counting{loop.epoll, &loop.event, 1, 1ms, [](const Epoll& epoll, Nanos timeout) {
                         asked_for += timeout;
                         return in_millis(epoll, timeout);
                       }};
  Nameless caller;
  for (const double room : {0.0, 1.0}) {
    engine().configure({});
    engine().policy().budget().set_room({.cores = room});
    for (int i = 0; i < 5; ++i) {
      Waiter::current().had_events = true;
      Waiter::current().must_show_every_wait = false;
      skip_next_hand_off();
      asked_for = 0ns;
      const auto deadline = Deadline::after(21ms);
      ASSERT_EQ(select(counting, 21ms, caller), 0);
      ASSERT_TRUE(deadline.has_passed());
      ASSERT_LE(asked_for, 21ms);
    }
  }
}

TEST_F(IoWaitsTest, AnIdleServersHeartbeatIsOneCallOfItsOwn) {
  static std::vector<Nanos> calls;
  const Epoll counting{loop.epoll, &loop.event, 1, 1ms, [](const Epoll& epoll, Nanos timeout) {
                         calls.push_back(timeout);
                         return in_millis(epoll, timeout);
                       }};
  const auto refused = [] {
    return engine().ledger().snapshot().all.of(policy::Kind::kSelect).refused();
  };
  engine().configure({});
  for (int request = 0; request < 3; ++request) {
    loop.wake();
    ASSERT_EQ(loop.select(500ms), 1);
    std::this_thread::sleep_for(10ms);
  }
  skip_next_hand_off();
  Nameless caller;
  for (int beat = 0; beat < 2; ++beat) {  // The first is as a busy server's, and the next planned.
    const std::int64_t before = refused();
    calls.clear();
    ASSERT_EQ(select(counting, 500ms, caller), 0);
    EXPECT_EQ(calls, std::vector<Nanos>{500ms});
    EXPECT_EQ(refused(), before + 1);
  }
}

// Events come in each stage: before the wait, in its blocks, in its spin and just after it.
TEST_F(IoWaitsTest, EachEventIsGivenOnceWheneverItComes) {
  auto random = testing::seeded_random();
  for (int i = 0; i < 150; ++i) {
    const auto due = Deadline::after(i % 2 == 0 ? Nanos(random() % 2'000'000)
                                                : 1950us + Nanos(random() % 100'000));
    const std::jthread waker([&] {
      while (!due.has_passed()) os::yield();
      loop.wake();
    });
    int ready = loop.select(2ms);
    if (ready == 0) ready = loop.select(1h);
    ASSERT_EQ(ready, 1);
    const int descriptor = loop.event.data.fd;
    ASSERT_EQ(descriptor, loop.wakeup);
    ASSERT_EQ(loop.select(0ns), 0);
  }
}

TEST_F(IoWaitsTest, ASignalAndABadDescriptorGiveTheirErrors) {
  struct sigaction ignore{};
  ignore.sa_handler = [](int /*signal*/) {};
  sigaction(SIGPROF, &ignore, nullptr);
  for (const Nanos timeout : {Nanos(5ms), Nanos(1h), kForever}) {
    const std::jthread profiler([self = pthread_self()](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        std::this_thread::sleep_for(1ms);
        pthread_kill(self, SIGPROF);
      }
    });
    int ready = 0;
    while (ready == 0) ready = loop.select(timeout);
    EXPECT_EQ(std::pair(ready, errno), std::pair(-1, EINTR));
  }

  Nameless caller;
  for (const Nanos timeout : {Nanos(1ms), Nanos(1h)}) {
    const int ready = select({1 << 20, &loop.event, 1, 1ms, &in_millis}, timeout, caller);
    EXPECT_EQ(std::pair(ready, errno), std::pair(-1, EBADF));
  }
}

TEST_F(IoWaitsTest, TwoLoopsThatWakeEachOtherPollAndLoseNoEvent) {
  const auto caught = [] { return engine().ledger().snapshot().all.hand_offs.caught.value(); };
  const std::int64_t before = caught();
  Loop other;
  std::atomic<bool> is_over = false;
  const std::jthread partner([&] {
    while (other.select(kForever) == 1 && !is_over) loop.wake();
  });
  for (int i = 0; i < 5000 || (caught() == before && os::allowed_cores() > 1); ++i) {
    other.wake();
    ASSERT_EQ(loop.select(i % 2 == 0 ? kForever : 1h), 1);
  }
  is_over = true;
  other.wake();
}

TEST_F(IoWaitsTest, ASocketsTimeoutIsNeverEarlyAndLeavesTheSlackAsItWas) {
  pollfd wanted{.fd = loop.wakeup, .events = POLLIN, .revents = 0};
  std::jthread([&] {
    // The thread's slack shrinks without our knowing.
    for (const Nanos slack : {Nanos(1s), Nanos(500us), 1ns, Nanos(50us)}) {
      prctl(PR_SET_TIMERSLACK, slack.count());
      for (const Nanos length : {1ms, 3ms}) {
        const auto deadline = Deadline::after(length);
        EXPECT_EQ(poll_without_slack(&wanted, 1, length), 0);
        EXPECT_TRUE(deadline.has_passed());
        EXPECT_EQ(os::timer_slack(), slack);
      }
    }
    loop.wake();
    EXPECT_EQ(poll_without_slack(&wanted, 1, 1h), 1);
    EXPECT_EQ(wanted.revents, POLLIN);
  }).join();
}

}  // namespace
}  // namespace hotprims::wait
