#include "prims/os/side_thread.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>

#include <csignal>

#include "prims/os/deadline.hpp"
#include "prims/os/futex.hpp"
#include "prims/os/scheduler.hpp"

namespace hotprims::os {
namespace {

constexpr int kCloseRangeUnshare = 1 << 1;  // Older headers lack it.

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

// A seccomp filter may kill the process for a call that the JVM itself never makes.
void step_aside() {
  // Hardened services often forbid this one, with systemd's group @resources.
  const sched_param no_priority{};
  if (prctl(PR_GET_SECCOMP) == 0) sched_setscheduler(0, SCHED_BATCH, &no_priority);

  // A system whose glibc has this function, from 2.34 on, has filters that know it too.
  using CloseRange = int(unsigned, unsigned, int);
  if (auto* const close_all = reinterpret_cast<CloseRange*>(dlsym(RTLD_DEFAULT, "close_range"))) {
    close_all(0, ~0U, kCloseRangeUnshare);
  }
}

// A thread that wakes is put on an idle core if there is one. If it is not, a yield gives the core
// away until the next tick of the scheduler, some milliseconds off.
bool finds_a_free_core() {
  constexpr int kTries = 3;
  constexpr Nanos kNap = 100us;
  constexpr Nanos kPatience = 600us;
  FutexWord never{0};
  for (int tries = 0; tries < kTries; ++tries) {
    const auto patience = Deadline::after(kPatience);
    futex_wait(never, 0, kNap);
    yield();
    if (patience.has_passed()) return false;
  }
  return true;
}

}  // namespace hotprims::os
