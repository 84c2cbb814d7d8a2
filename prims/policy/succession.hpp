#pragma once

#include <cstdint>
#include <utility>

#include "prims/base/time.hpp"

namespace hotprims::policy {

// A timer thread fires on time and then wakes the thread that is to do the work, such as a virtual
// thread's carrier. That second wake-up would be all of the lateness. So a timer thread that keeps
// waking the same successor alerts it beforehand, and the successor spins for its signal.
class Succession {
 public:
  // The timer thread's side.

  void note_fired(Nanos deadline) { fired_at_ = deadline; }

  // The thread is about to wake whoever waits at `address`. True if its timer is the cause.
  template <typename Now>
  bool note_signal(const void* address, Now now) {
    if (fired_at_ == kNever) return false;
    const bool is_prompt = now() - std::exchange(fired_at_, kNever) < kLongestDelay;
    is_steady_ = std::exchange(successor_, is_prompt ? address : nullptr) == address && is_prompt;
    return is_prompt;
  }

  // That signal has found a thread that was not on its bell, and so could not hear an alert.
  void note_deaf() { is_steady_ = false; }

  // Call it once for each wait that could alert. Null if there is nobody to.
  const void* successor_to_alert() {
    if (std::exchange(fired_at_, kNever) != kNever) is_steady_ = false;  // It woke nobody.
    return is_steady_ ? successor_ : nullptr;
  }

  // The successor's side.

  void note_woken_by_timer() { waits_to_listen_ = kWaitsToListen; }
  [[nodiscard]] bool expects_alerts() const { return waits_to_listen_ > 0; }

  // Call it once for each wait.
  bool listens() { return expects_alerts() && waits_to_listen_-- > 0; }

 private:
  static constexpr Nanos kNever = Nanos::min();
  static constexpr Nanos kLongestDelay = 40us;  // for the timer's own code, on cold caches
  static constexpr std::uint8_t kWaitsToListen = 4;

  Nanos fired_at_ = kNever;
  const void* successor_ = nullptr;
  bool is_steady_ = false;
  std::uint8_t waits_to_listen_ = 0;
};

}  // namespace hotprims::policy
