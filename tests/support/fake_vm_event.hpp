#pragma once

#include <pthread.h>

#include <utility>

#include "prims/hooks/vm_imports.hpp"
#include "prims/os/clock.hpp"

namespace hotprims::testing {

// A one-permit event on a condition variable, used as HotSpot uses its own: one wait for each
// park, and a signal sent after the mutex is released. It calls what libjvm's imports lead to.
class FakeVmEvent {
 public:
  explicit FakeVmEvent(os::Clock clock = os::Clock::kMonotonic) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, static_cast<clockid_t>(clock));
    pthread_cond_init(&condition_, &attributes);
  }

  // True if it took the permit.
  bool park_until(Nanos end) {
    pthread_mutex_lock(&mutex_);
    const timespec timeout = os::to_timespec(end);
    if (!permit_ && end == kForever) {
      hooks::cond_wait(&condition_, &mutex_);
    } else if (!permit_) {
      hooks::cond_timedwait(&condition_, &mutex_, &timeout);
    }
    const bool had_permit = std::exchange(permit_, false);
    pthread_mutex_unlock(&mutex_);
    return had_permit;
  }

  void unpark(decltype(&hooks::cond_signal) signal = &hooks::cond_signal) {
    pthread_mutex_lock(&mutex_);
    permit_ = true;
    pthread_mutex_unlock(&mutex_);
    signal(&condition_);
  }

 private:
  pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t condition_{};
  bool permit_ = false;
};

// Within its scope, libc's timed wait on a condition is this function.
class FakeTimedWait {
 public:
  explicit FakeTimedWait(decltype(hooks::next_cond_timedwait) fake)
      : real_(std::exchange(hooks::next_cond_timedwait, fake)) {}
  ~FakeTimedWait() { hooks::next_cond_timedwait = real_; }
  FakeTimedWait(const FakeTimedWait&) = delete;
  FakeTimedWait& operator=(const FakeTimedWait&) = delete;

 private:
  decltype(hooks::next_cond_timedwait) real_;
};

}  // namespace hotprims::testing
