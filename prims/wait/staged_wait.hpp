#pragma once

#include <algorithm>

#include "prims/base/time.hpp"
#include "prims/wait/wake_delay.hpp"

namespace hotprims::wait {

enum class End {
  kTimedOut,
  kWoken,
  kFailed,  // the kernel would not block, or the clock does not run: wait some other way
};

// What a staged wait needs from the machine. Tests supply one that takes no real time.
class Blocker {
 public:
  virtual Nanos now() = 0;

  // Blocks until about `when`: it may end sooner, and will end a wake-up delay later.
  virtual End block_until(Nanos when) = 0;

  // One turn of the spin.
  virtual bool poll_woken() = 0;

 protected:
  ~Blocker() = default;
};

struct WaitCost {
  int blocks = 0;
  Nanos spun{};
};

// One wait for a deadline on the blocker's clock. It blocks until one wake-up delay before the
// deadline, blocks again if that leaves much to go, and spins for the rest.
//
// The caller may do work between the blocks and the spin, such as leaving the VM. That is learned
// as part of the wake-up delay, so it is over before the deadline too.
class StagedWait {
 public:
  // An interrupt that falls on a wake-up holds it up by about 10 µs, too seldom for the estimate to
  // cover. `margin` is how much longer a spin the caller will pay for, to be on time then too.
  StagedWait(Nanos deadline, WakeDelays::Pair& delays, Nanos max_spin, Nanos margin = 0ns);

  // Blocks until what is left is best spun, which is `max_spin` at most. That gives kTimedOut.
  End block(Blocker& blocker);

  // Does whatever stages are left. It gives kTimedOut only once it has seen the deadline pass.
  End finish(Blocker& blocker);

  void extend_to(Nanos deadline) { deadline_ = std::max(deadline_, deadline); }

  [[nodiscard]] const WaitCost& cost() const { return cost_; }

 private:
  void learn(Nanos now);

  Nanos deadline_;
  WakeDelays::Pair& delays_;
  Nanos max_spin_;
  Nanos margin_;
  WaitCost cost_;

  // The last block, until we have learned from it.
  WakeDelay* unlearned_ = nullptr;
  Nanos timer_{};
};

}  // namespace hotprims::wait
