#include "prims/thread/watch.hpp"

#include <atomic>

namespace hotprims::prims {
namespace {

constinit std::atomic<bool> waits_summed{false};
constinit std::atomic<Nanos> sleep_threshold{kForever};
constinit std::atomic<Nanos> park_threshold{kForever};

std::atomic<Nanos>& threshold_for(WaitKind kind) {
  return kind == WaitKind::kSleep ? sleep_threshold : park_threshold;
}

}  // namespace

Watch watch_on(WaitKind kind, Nanos length) {
  // A wait just under the threshold is recorded too, if it ends a little late.
  const Nanos threshold = threshold_for(kind).load(std::memory_order_relaxed);
  if (threshold != kForever && length >= threshold - threshold / 64) return Watch::kRecords;
  return waits_summed.load(std::memory_order_relaxed) ? Watch::kSums : Watch::kNothing;
}

void set_waits_summed(bool summed) { waits_summed = summed; }

void set_waits_recorded(WaitKind kind, Nanos threshold) { threshold_for(kind) = threshold; }

}  // namespace hotprims::prims
