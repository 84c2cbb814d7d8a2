#pragma once

#include <pthread.h>

#include <optional>

#include "prims/wait/doorbell.hpp"
#include "prims/wait/kernel_blocker.hpp"

namespace hotprims::wait {

// A condition variable whose mutex the calling thread holds, and the way to wait on it.
struct HeldCondition {
  pthread_cond_t* condition;
  pthread_mutex_t* mutex;
  int (*wait)(pthread_cond_t*, pthread_mutex_t*, const timespec* timeout_or_null);
};

// Blocks until `bell` rings.
//
// Given a held condition, the first block is on that condition, and the mutex is free in all later
// stages and held again at the end. Its signallers must ring the bell too.
class ThreadBlocker final : public KernelBlocker {
 public:
  ThreadBlocker(os::Clock clock, policy::Grade grade, std::optional<Nanos>& known_slack,
                Doorbell& bell, const HeldCondition* held = nullptr)
      : KernelBlocker(clock, grade, known_slack), bell_(bell), held_(held) {}
  ~ThreadBlocker();
  ThreadBlocker(const ThreadBlocker&) = delete;
  ThreadBlocker& operator=(const ThreadBlocker&) = delete;

  bool poll_woken() override;

  // All blocks are then on the bell, and an alert starts a spin of up to this long.
  void listen(Nanos spin_on_alert) {
    spin_on_alert_ = spin_on_alert;
    release_mutex();
  }

  [[nodiscard]] bool has_released_mutex() const { return released_ != nullptr; }

 private:
  End block(Nanos timer, bool is_first) override;
  os::FutexEnd block_on_bell(Nanos timer);
  void release_mutex();

  Doorbell& bell_;
  Nanos spin_on_alert_{};
  const HeldCondition* held_;            // until its mutex is released
  pthread_mutex_t* released_ = nullptr;  // from then on
};

}  // namespace hotprims::wait
