#include "prims/wait/staged_wait.hpp"

#include <algorithm>
#include <utility>

namespace hotprims::wait {
namespace {

using policy::WakeDelay;

// A block shorter than this costs more CPU than spinning through it.
constexpr Nanos kShortestBlock = 5us;

// A wake-up slower than this varies by more than a margin could cover, and a second block follows.
constexpr Nanos kSlowWakeUp = 35us;

// No clock can be read this fast. Counting turns bounds a spin even if the clock stands still.
constexpr Nanos kFastestTurn = 1ns;

}  // namespace

End spin(Blocker& blocker, Nanos& now, Nanos deadline) {
  const Nanos from = now;
  for (auto turns = (deadline - from + 1us) / kFastestTurn; turns > 0; --turns) {
    if (blocker.poll_woken()) return End::kWoken;
    now = blocker.now();
    if (now >= deadline) return End::kTimedOut;
    if (now < from) return End::kClockStepped;
  }
  return End::kFailed;
}

StagedWait::StagedWait(Nanos deadline, policy::WakeDelays::Row& delays, Nanos max_spin,
                       Nanos margin)
    : deadline_(deadline),
      delays_(delays),
      max_spin_(max_spin),
      margin_(margin > 0ns && delays.first_block.estimate() < kSlowWakeUp ? margin : 0ns) {}

End StagedWait::block_until_well_ahead(Blocker& blocker) {
  // Two wake-ups are seldom both as slow as the estimate.
  const Nanos timer = deadline_ - delays_.first_block.estimate() * 7 / 4;
  if (timer - blocker.now() < kShortestBlock) return End::kTimedOut;
  ++blocks_;
  const End end = blocker.block_until(timer, true);
  if (end == End::kTimedOut) delays_.first_block.observe(blocker.now() - timer);
  return end;
}

End StagedWait::block(Blocker& blocker) {
  for (Nanos now = blocker.now(); now >= woke_at_;) {
    const Nanos left = deadline_ - now;
    const bool is_first = blocks_ == 0;
    WakeDelay& delay = is_first ? delays_.first_block : delays_.later_block;
    Nanos lead = delay.estimate() + margin_;
    if (left <= std::min(lead + margin_ + kShortestBlock, max_spin_)) return End::kTimedOut;

    // A first block may leave more than a spin can cover, since a second block can follow.
    if (!is_first || max_spin_ == 0ns || lead + kShortestBlock >= left) {
      lead = std::min(lead, max_spin_);
    }
    learn(now);
    timer_ = deadline_ - lead;
    ++blocks_;
    if (const End end = blocker.block_until(timer_, is_first); end != End::kTimedOut) return end;
    if (max_spin_ > 0ns) unlearned_ = &delay;  // A wait with no spin does not leave the VM for it.

    const Nanos before = std::exchange(now, blocker.now());
    if (now == before) return End::kFailed;
    woke_at_ = std::max(before, now);
  }
  return End::kClockStepped;
}

End StagedWait::finish(Blocker& blocker) {
  if (const End end = block(blocker); end != End::kTimedOut) return end;
  Nanos now = blocker.now();
  learn(now);
  const Nanos left = deadline_ - now;
  if (left <= 0ns) return End::kTimedOut;
  if (left > max_spin_) return End::kClockStepped;

  // An estimate that is too high is only corrected by a block, so let it sink until there is one.
  if (left > 3 * (kShortestBlock + margin_)) {
    (blocks_ == 0 ? delays_.first_block : delays_.later_block).observe(0ns);
  }
  spun_ += left;
  return spin(blocker, now, deadline_);
}

void StagedWait::move_deadline(Nanos deadline) {
  deadline_ = deadline;
  woke_at_ = Nanos::min();
  unlearned_ = nullptr;
}

void StagedWait::learn(Nanos now) {
  if (WakeDelay* const delay = std::exchange(unlearned_, nullptr)) delay->observe(now - timer_);
}

}  // namespace hotprims::wait
