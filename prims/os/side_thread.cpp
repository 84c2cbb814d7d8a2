#include "prims/os/side_thread.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

#include "prims/os/deadline.hpp"
#include "prims/os/futex.hpp"
#include "prims/os/timer_slack.hpp"

namespace hotprims::os {
namespace {

// Older headers lack these. The number is the same on every processor.
constexpr long kCloseRange = 436;
constexpr unsigned kCloseRangeUnshare = 1U << 1;

}  // namespace

bool start_side_thread(void* (*run)(void*), void* argument) {
  sigset_t all;
  sigset_t own;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &own);
  pthread_t thread{};
  const bool has_started = pthread_create(&thread, nullptr, run, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &own, nullptr);
  if (has_started) pthread_detach(thread);
  return has_started;
}

void step_aside() {
  const sched_param no_priority{};
  sched_setscheduler(0, SCHED_BATCH, &no_priority);
  syscall(kCloseRange, 0U, ~0U, kCloseRangeUnshare);
}

// With no core free, such a thread waits for the next tick of the scheduler, some milliseconds off.
bool finds_a_free_core() {
  constexpr int kNaps = 3;
  constexpr Nanos kNap = 200us;
  constexpr Nanos kLongestWakeUp = 300us;
  const NoTimerSlack exact;
  FutexWord never{0};
  for (int nap = 0; nap < kNaps; ++nap) {
    const auto patience = Deadline::after(kNap + kLongestWakeUp);
    futex_wait(never, 0, kNap);
    if (patience.has_passed()) return false;
  }
  return true;
}

}  // namespace hotprims::os
