#pragma once

#include <algorithm>
#include <atomic>

#include "prims/base/time.hpp"

namespace hotprims::policy {

// A loop that measures how well it sleeps looks just like an idle loop, and it is the first thing
// that anybody tries. So for a few seconds in the life of a process, one such thread at a time may
// go past the allowance. It holds that right on a short lease.
class Opening {
 public:
  static constexpr Nanos kLength = 7500ms;
  static constexpr Nanos kLease = 100ms;

  // Whether the calling thread now has a lease that starts at `now`.
  bool take_lease(Nanos now) {
    Nanos last = leased_at_.load(kRelaxed);
    if (used_.load(kRelaxed) >= kLength || is_within(now, last - kLease, 2 * kLease) ||
        !leased_at_.compare_exchange_strong(last, now, kRelaxed)) {
      return false;
    }
    // Between two leases a loop lives on the allowance, which has refilled. That time counts too.
    used_.store(used_.load(kRelaxed) + std::clamp(now - last, kLease, 3 * kLease), kRelaxed);
    return true;
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  std::atomic<Nanos> leased_at_{-1h};
  std::atomic<Nanos> used_{};
};

}  // namespace hotprims::policy
