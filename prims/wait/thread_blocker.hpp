#pragma once

#include <pthread.h>

#include "prims/os/clock.hpp"
#include "prims/wait/doorbell.hpp"
#include "prims/wait/staged_wait.hpp"

namespace hotprims::wait {

// A condition variable whose mutex the calling thread holds, and the way to wait on it.
struct HeldCondition {
  pthread_cond_t* condition;
  pthread_mutex_t* mutex;
  int (*timedwait)(pthread_cond_t*, pthread_mutex_t*, const timespec*);
};

// Really blocks the calling thread, until `bell` rings.
//
// Given a held condition, the first block is on that condition, and the mutex is free in all later
// stages and held again at the end. Its signallers must ring the bell too.
class ThreadBlocker final : public Blocker {
 public:
  ThreadBlocker(os::Clock clock, Doorbell& bell, const HeldCondition* held, bool has_blocked,
                bool is_plain)
      : clock_(clock), bell_(bell), held_(held), has_blocked_(has_blocked), is_plain_(is_plain) {}
  ~ThreadBlocker();
  ThreadBlocker(const ThreadBlocker&) = delete;
  ThreadBlocker& operator=(const ThreadBlocker&) = delete;

  Nanos now() override { return os::now(clock_); }
  End block_until(Nanos when) override;
  bool poll_woken() override;

 private:
  End block(Nanos timer, Nanos now);
  void release_mutex();

  os::Clock clock_;
  Doorbell& bell_;
  const HeldCondition* held_;
  bool has_blocked_;  // earlier in the same wait
  bool is_plain_;     // No spin follows, so a block that ended early would have to be made again.
  bool has_released_ = false;
};

}  // namespace hotprims::wait
