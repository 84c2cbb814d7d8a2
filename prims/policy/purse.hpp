#pragma once

#include <algorithm>
#include <atomic>

#include "prims/base/time.hpp"

namespace hotprims::policy {

// CPU time that flows in at a steady rate and that threads spend: a token bucket. It starts full.
// It takes no lock, and to look at it seldom writes to it.
class alignas(64) Purse {
 public:
  // From 1, when it holds `size`, down to 0, and below that while it is overdrawn. It refills at a
  // rate of `cores`.
  double level(Nanos now, double cores, Nanos size) {
    Nanos filled_at = filled_at_.load(kRelaxed);
    Nanos::rep missing = missing_.load(kRelaxed);
    if (!is_within(now, filled_at - kRefillEvery, 2 * kRefillEvery) && missing > 0 &&
        filled_at_.compare_exchange_strong(filled_at, now, kRelaxed) && now > filled_at) {
      const Nanos::rep inflow = scaled(std::min(now - filled_at, kLongestRefill), cores).count();
      Nanos::rep next = 0;
      do {
        next = std::max<Nanos::rep>(missing - inflow, 0);
      } while (!missing_.compare_exchange_weak(missing, next, kRelaxed));
      missing = next;
    }
    return 1 - ratio(Nanos(missing), size);
  }

  // A negative amount is a refund.
  void spend(Nanos now, Nanos amount) {
    // Nothing flowed in while it was full.
    if (missing_.fetch_add(amount.count(), kRelaxed) <= 0) filled_at_.store(now, kRelaxed);
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr Nanos kRefillEvery = 250us;
  static constexpr Nanos kLongestRefill = 1h;  // So that no product overflows.

  std::atomic<Nanos::rep> missing_{0};
  std::atomic<Nanos> filled_at_{};
};

}  // namespace hotprims::policy
