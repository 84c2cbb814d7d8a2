#include "prims/observe/watch.hpp"

#include <array>
#include <atomic>

namespace hotprims::observe {
namespace {

using policy::Kind;
using policy::Watch;

constinit std::atomic<bool> waits_summed{false};
constinit std::array<std::atomic<Nanos>, 3> thresholds{kForever, kForever, kForever};

std::atomic<Nanos>& threshold_for(Kind kind) {
  return thresholds.at(static_cast<std::size_t>(kind));
}

}  // namespace

Watch watch_on(Kind kind, Nanos length) {
  const Nanos threshold = threshold_for(kind).load(std::memory_order_relaxed);
  if (threshold == kForever) return watch_of_sums();
  // A wait just under the threshold is recorded too, if it ends a little late.
  if (length >= threshold - threshold / 64) return Watch::kWillRecord;

  // JFR judges the time taken, so it records any wait that a stall holds up. A park's event is then
  // right as it is. A sleep's would have the shorter time that we ask the VM for.
  return kind == Kind::kSleep ? Watch::kMayRecord : watch_of_sums();
}

Watch watch_of_sums() {
  return waits_summed.load(std::memory_order_relaxed) ? Watch::kSums : Watch::kNothing;
}

void set_waits_summed(bool summed) { waits_summed = summed; }

void set_waits_recorded(Kind kind, Nanos threshold) { threshold_for(kind) = threshold; }

}  // namespace hotprims::observe
