#include "prims/wait/wake_delay.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace hotprims::wait {
namespace {

constexpr int kQuickSteps = 6;

}  // namespace

void WakeDelay::observe(Nanos delay) {
  if (delay > kLongest) return;
  const Nanos old = estimate();

  // A miss weighs 15 times as much as a hit, so the estimate settles where 1 wake-up in 16 misses.
  Nanos next = delay > old ? old + old / 4 : old - old / 68;
  if (const int observed = observed_.load(std::memory_order_relaxed); observed < kQuickSteps) {
    observed_.store(observed + 1, std::memory_order_relaxed);
    next = std::max(delay + delay / 4, old - old / 4);
  }
  estimate_.store(std::clamp<Nanos>(next, 1us, kLongest), std::memory_order_relaxed);
}

WakeDelays::Pair& WakeDelays::for_wait(Nanos length) {
  const std::size_t doublings = std::bit_width(static_cast<std::uint64_t>(length / 6us));
  return by_length_[std::min(doublings, by_length_.size() - 1)];
}

}  // namespace hotprims::wait
