#pragma once

#include <array>
#include <atomic>

#include "prims/base/time.hpp"

namespace hotprims::wait {

// A running estimate of how long after its timer a blocked thread runs again. It tracks a high
// percentile and not the mean, since a wait is on time only if it wakes within the estimate.
//
// All threads share it, so a new thread starts well. An update lost in a race does no harm.
class WakeDelay {
 public:
  // A longer delay comes from the scheduler or a stopped process, and predicts nothing.
  static constexpr Nanos kLongest = 250us;

  [[nodiscard]] Nanos estimate() const { return estimate_.load(std::memory_order_relaxed); }

  void observe(Nanos delay);

 private:
  std::atomic<Nanos> estimate_{20us};
};

// The longer a core idles, the deeper it sleeps and the slower it wakes. So there is an estimate for
// each length of block, within a factor of two.
class WakeDelays {
 public:
  WakeDelay& first_block(Nanos length);

  // A short block just after a long one wakes like neither.
  WakeDelay& later_block() { return later_; }

 private:
  std::array<WakeDelay, 16> first_;
  WakeDelay later_;
};

}  // namespace hotprims::wait
