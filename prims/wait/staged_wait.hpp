#pragma once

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

struct WaitReport {
  End end = End::kTimedOut;
  int blocks = 0;
  Nanos spun{};
};

// Waits until `deadline` on the blocker's clock. It blocks until one wake-up delay before the
// deadline, blocks again if that leaves much to go, and spins for the rest: never for longer than
// `max_spin`. It reports kTimedOut only after it has seen the clock at or past the deadline.
WaitReport staged_wait(Blocker& blocker, Nanos deadline, WakeDelays& delays, Nanos max_spin);

}  // namespace hotprims::wait
