#include "prims/wait/wake_delay.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace hotprims::wait {

void WakeDelay::observe(Nanos delay) {
  if (delay > kLongest) return;
  // A miss weighs 12 times as much as a hit, so the estimate settles where one wake-up in 13 misses.
  const Nanos old = estimate();
  const Nanos next = delay > old ? old + old / 4 : old - old / 54;
  estimate_.store(std::clamp<Nanos>(next, 1us, kLongest), std::memory_order_relaxed);
}

WakeDelay& WakeDelays::first_block(Nanos length) {
  const std::size_t doublings = std::bit_width(static_cast<std::uint64_t>(length / 6us));
  return first_[std::min(doublings, first_.size() - 1)];
}

}  // namespace hotprims::wait
