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

  // A loop that lacks only the margin may use this much, and leaves enough for one that lacks more.
  static constexpr Nanos kLengthForMargin = 2s;

  // Whether the calling thread now has a lease that starts at `now`. It gets none once `length` of
  // the opening is used.
  bool take_lease(Nanos now, Nanos length) {
    Nanos last = leased_at_.load(kRelaxed);
    if (used_.load(kRelaxed) >= length || is_within(now, last - kLease, 2 * kLease) ||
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
