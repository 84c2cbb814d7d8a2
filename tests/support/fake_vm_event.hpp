#pragma once

#include <pthread.h>

#include <utility>

#include "prims/os/clock.hpp"
#include "prims/wait/takeover.hpp"

namespace hotprims::testing {

// A one-permit event on a condition variable, used as HotSpot uses its own: one timed wait for each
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
    if (!permit_) wait::Takeover::timedwait(&condition_, &mutex_, &timeout);
    const bool had_permit = std::exchange(permit_, false);
    pthread_mutex_unlock(&mutex_);
    return had_permit;
  }

  void unpark() {
    pthread_mutex_lock(&mutex_);
    permit_ = true;
    pthread_mutex_unlock(&mutex_);
    wait::Takeover::signal(&condition_);
  }

 private:
  pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t condition_{};
  bool permit_ = false;
};

}  // namespace hotprims::testing
