#include "prims/wait/staged_wait.hpp"

#include <algorithm>
#include <utility>

namespace hotprims::wait {
namespace {

// A block shorter than this costs more CPU than spinning through it.
constexpr Nanos kShortestBlock = 5us;

// A wake-up slower than this varies by more than a margin could cover, and a second block follows.
constexpr Nanos kSlowWakeUp = 35us;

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

StagedWait::StagedWait(Nanos deadline, WakeDelays::Pair& delays, Nanos max_spin, Nanos margin)
    : deadline_(deadline),
      delays_(delays),
      max_spin_(max_spin),
      margin_(delays.first_block.estimate() < kSlowWakeUp ? margin : 0ns) {}

End StagedWait::block(Blocker& blocker) {
  for (Nanos now = blocker.now();;) {
    const Nanos left = deadline_ - now;
    const bool is_first = cost_.blocks == 0;
    WakeDelay& delay = is_first ? delays_.first_block : delays_.later_block;
    Nanos lead = delay.estimate() + margin_;
    if (left <= std::min(lead + margin_ + kShortestBlock, max_spin_)) return End::kTimedOut;

    // A first block may leave more than a spin can cover, since a second block can follow.
    if (!is_first || max_spin_ == 0ns || lead + kShortestBlock >= left) {
      lead = std::min(lead, max_spin_);
    }
    learn(now);
    timer_ = deadline_ - lead;
    ++cost_.blocks;
    if (const End end = blocker.block_until(timer_); end != End::kTimedOut) return end;
    unlearned_ = &delay;

    const Nanos before = std::exchange(now, blocker.now());
    if (now <= before) return End::kFailed;
  }
}

End StagedWait::finish(Blocker& blocker) {
  if (const End end = block(blocker); end != End::kTimedOut) return end;
  const Nanos now = blocker.now();
  learn(now);
  const Nanos left = deadline_ - now;
  if (left <= 0ns) return End::kTimedOut;

  // An estimate that is too high is only corrected by a block, so let it sink until there is one.
  if (left > 3 * (kShortestBlock + margin_)) {
    (cost_.blocks == 0 ? delays_.first_block : delays_.later_block).observe(0ns);
  }
  cost_.spun += left;
  return spin_until(blocker, deadline_, left);
}

void StagedWait::learn(Nanos now) {
  if (WakeDelay* const delay = std::exchange(unlearned_, nullptr)) delay->observe(now - timer_);
}

}  // namespace hotprims::wait
