#include "prims/policy/wake_delay.hpp"

#include <algorithm>

namespace hotprims::policy {
namespace {

constexpr int kQuickSteps = 6;

}  // namespace

void WakeDelay::observe(Nanos delay) {
  if (delay > kLongest) return;
  const Nanos old = estimate();

  // The estimate settles where the steps cancel out: where 1 wake-up in 4 misses it by a little, or
  // 1 in 17 by a lot. To cover them all would cost a much longer spin.
  const Nanos step = old / 100;
  Nanos next = old - step;
  if (delay > old) next = old + (delay > old + old / 16 + 2us ? 16 : 3) * step;
  if (const int observed = observed_.load(std::memory_order_relaxed); observed < kQuickSteps) {
    observed_.store(observed + 1, std::memory_order_relaxed);
    next = std::max(delay + delay / 4, old - old / 4);
  }
  estimate_.store(std::clamp<Nanos>(next, 1us, kLongest), std::memory_order_relaxed);
}

}  // namespace hotprims::policy
