#pragma once

#include <array>
#include <atomic>

#include "prims/base/time.hpp"
#include "prims/policy/length_class.hpp"

namespace hotprims::policy {

// A running estimate of how long after its timer a blocked thread is ready to return. It tracks a
// high percentile and not the mean, since a wait is on time only if it wakes within the estimate.
//
// All threads share it, so a new thread starts well. An update lost in a race does no harm.
class WakeDelay {
 public:
  // A longer delay comes from the scheduler or a stopped process, and predicts nothing.
  static constexpr Nanos kLongest = 250us;

  [[nodiscard]] Nanos estimate() const { return estimate_.load(std::memory_order_relaxed); }

  void observe(Nanos delay);

 private:
  // It starts high, so that the first waits are on time too, and takes long steps at first.
  std::atomic<Nanos> estimate_{kLongest / 2};
  std::atomic<int> observed_{0};
};

// The estimates for each length of wait.
class WakeDelays {
 public:
  // A short block just after a long one wakes like neither.
  struct Row {
    WakeDelay first_block;
    WakeDelay later_block;
    WakeDelay way_out;  // of the VM, for a wait that spins inside and may leave ahead of its time
  };

  Row& for_wait(Nanos length) { return by_length_[length_class(length)]; }

 private:
  std::array<Row, kLengthClasses> by_length_;
};

}  // namespace hotprims::policy
