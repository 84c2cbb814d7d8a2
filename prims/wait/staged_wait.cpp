#include "prims/wait/staged_wait.hpp"

#include <algorithm>
#include <utility>

namespace hotprims::wait {
namespace {

// A block shorter than this costs more CPU than spinning through it.
constexpr Nanos kShortestBlock = 5us;

// No clock can be read this fast. Counting turns bounds a spin even if the clock stands still.
constexpr Nanos kFastestTurn = 1ns;

End spin_until(Blocker& blocker, Nanos deadline, Nanos left) {
  for (auto turns = (left + 1us) / kFastestTurn; turns > 0; --turns) {
    if (blocker.poll_woken()) return End::kWoken;
    if (blocker.now() >= deadline) return End::kTimedOut;
  }
  return End::kFailed;
}

}  // namespace

WaitReport staged_wait(Blocker& blocker, Nanos deadline, WakeDelays& delays, Nanos max_spin) {
  WaitReport report;
  for (Nanos now = blocker.now(); now < deadline;) {
    const Nanos left = deadline - now;
    WakeDelay& delay = report.blocks == 0 ? delays.first_block(left) : delays.later_block();
    Nanos lead = delay.estimate();

    if (left <= std::min(lead + kShortestBlock, max_spin)) {
      // An estimate that has grown too high is only corrected by a block, so let it sink to one.
      if (left > 3 * kShortestBlock) delay.observe(0ns);
      report.spun = left;
      report.end = spin_until(blocker, deadline, left);
      break;
    }

    // A first block may leave more than a spin can cover, since a second block can follow.
    if (report.blocks > 0 || max_spin == 0ns || lead >= left) lead = std::min(lead, max_spin);
    ++report.blocks;
    report.end = blocker.block_until(deadline - lead);
    if (report.end != End::kTimedOut) break;

    const Nanos before = std::exchange(now, blocker.now());
    if (now <= before) {
      report.end = End::kFailed;
      break;
    }
    delay.observe(now - (deadline - lead));
  }
  return report;
}

}  // namespace hotprims::wait
