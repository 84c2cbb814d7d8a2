#pragma once

#include "prims/base/time.hpp"
#include "prims/policy/plan.hpp"
#include "prims/policy/wake_delay.hpp"

namespace hotprims::wait {

using policy::End;

// What a staged wait needs from the machine. Tests supply one that takes no real time.
class Blocker {
 public:
  virtual Nanos now() = 0;

  // Blocks until about `when`: it may end sooner, and will end a wake-up delay later.
  virtual End block_until(Nanos when, bool is_first) = 0;

  // One turn of the spin.
  virtual bool poll_woken() = 0;

 protected:
  ~Blocker() = default;
};

// Spins until it is woken or the deadline has passed, and keeps `now` up to date.
End spin(Blocker& blocker, Nanos& now, Nanos deadline);

// The blocks and the spin of one wait, for a deadline on the blocker's clock. It blocks until one
// wake-up delay before the deadline, blocks again if that leaves much to go, and spins for the
// rest.
//
// The caller may do work between the blocks and the spin, such as leaving the VM. That is learned
// as part of the wake-up delay, so it is over before the deadline too.
class StagedWait {
 public:
  // A hardware interrupt during a wake-up holds it up by about 10 µs, too seldom for the estimate
  // to cover. `margin` is how much longer a spin the caller will pay for, to be on time then too.
  StagedWait(Nanos deadline, policy::WakeDelays::Row& delays, Nanos max_spin, Nanos margin = 0ns);

  // An optional first block, which ends in time for a second wake-up like its own.
  End block_until_well_ahead(Blocker& blocker);

  // Blocks until what is left is best spun, which is `max_spin` at most. That gives kTimedOut.
  End block(Blocker& blocker);

  // Does whatever stages are left. It gives kTimedOut only once it has seen the deadline pass.
  End finish(Blocker& blocker);

  [[nodiscard]] Nanos deadline() const { return deadline_; }
  void move_deadline(Nanos deadline);

  [[nodiscard]] int blocks() const { return blocks_; }
  [[nodiscard]] Nanos spun() const { return spun_; }

 private:
  void learn(Nanos now);

  Nanos deadline_;
  policy::WakeDelays::Row& delays_;
  Nanos max_spin_;
  Nanos margin_;
  int blocks_ = 0;
  Nanos spun_{};
  Nanos woke_at_ = Nanos::min();

  // The last block, until we have learned from it.
  policy::WakeDelay* unlearned_ = nullptr;
  Nanos timer_{};
};

}  // namespace hotprims::wait
