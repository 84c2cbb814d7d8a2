#pragma once

#include <pthread.h>

#include "prims/wait/deadline.hpp"

namespace hotprims::wait {

// Makes one of the VM's own waits end on time.
//
// HotSpot's sleep, park and Object.wait each come down to one pthread_cond_timedwait. Around that
// call the VM keeps all that debuggers, JMX and JFR see, and the permit and the wait set. So we ask
// the VM for the very wait that the program asked for, and supply only that innermost call: libjvm's
// calls to pthread_cond_timedwait and pthread_cond_signal lead to the two functions below.
//
// While a Takeover is in scope, the calling thread's first timed wait that has the expected timeout
// runs on the engine. Every other call goes straight to libc.
class Takeover {
 public:
  // For a wait that the VM ends when the timeout is reported: park, Object.wait.
  explicit Takeover(const Deadline& deadline);

  // For the VM's sleep, asked for `vm_length`. That starts its own clock a moment after ours, and
  // would go back to sleep if woken before it agrees.
  Takeover(const Deadline& deadline, Nanos vm_length);

  ~Takeover();
  Takeover(const Takeover&) = delete;
  Takeover& operator=(const Takeover&) = delete;

  static int timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* timeout);
  static int signal(pthread_cond_t* condition);

  // What those two pass on to, if another tool has come between the VM and libc.
  static inline decltype(&timedwait) next_timedwait = &pthread_cond_timedwait;
  static inline decltype(&signal) next_signal = &pthread_cond_signal;

 private:
  Takeover(const Deadline& deadline, Nanos expected_timeout, bool vm_keeps_time);

  [[nodiscard]] bool expects(Nanos timeout) const;

  Deadline deadline_;
  Nanos expected_timeout_;
  bool vm_keeps_time_;
  Takeover* outer_;  // An agent's callback may wait while the VM is on its way into our wait.
};

}  // namespace hotprims::wait
