#pragma once

#include <pthread.h>

#include "prims/wait/engine.hpp"

namespace hotprims::wait {

// Runs the engine inside one of the VM's own waits.
//
// HotSpot's sleep, park and Object.wait each come down to one pthread_cond_timedwait. Around that
// call the VM keeps all that debuggers, JMX and JFR see, and the permit and the wait set. So we let
// the VM do all that, and supply only the innermost call: libjvm's calls to pthread_cond_timedwait
// and pthread_cond_signal lead to the two functions below.
//
// While a Takeover is in scope, the calling thread's first timed wait that has the expected timeout
// is ours. Every other call goes straight to libc.
class Takeover {
 public:
  enum class Stages {
    // The blocks, with the spin left to the caller. The way into the VM and out again can take tens
    // of microseconds on cold caches, and is then over before the deadline.
    kBlocks,
    // The spin too, and up to the VM's own timeout at least, so that the VM sees the whole wait.
    kAll,
  };

  // The VM is about to be asked to wait for `vm_length`, counted from the start of `wait`.
  Takeover(PreciseWait& wait, Nanos vm_length, Stages stages);
  ~Takeover();
  Takeover(const Takeover&) = delete;
  Takeover& operator=(const Takeover&) = delete;

  // Whether the VM was told of a timeout while the caller had still to finish the wait.
  [[nodiscard]] bool left_unfinished() const { return left_unfinished_; }

  static int timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* timeout);
  static int signal(pthread_cond_t* condition);

  // What those two pass on to, if another tool has come between the VM and libc.
  static inline decltype(&timedwait) next_timedwait = &pthread_cond_timedwait;
  static inline decltype(&signal) next_signal = &pthread_cond_signal;

 private:
  [[nodiscard]] bool expects(Nanos vm_end) const;
  End run(Nanos vm_end, Doorbell& bell, const HeldCondition& held);

  PreciseWait& wait_;
  Nanos vm_length_;
  Stages stages_;
  bool left_unfinished_ = false;
  Takeover* outer_;  // An agent's callback may wait while the VM is on its way into our wait.
};

}  // namespace hotprims::wait
