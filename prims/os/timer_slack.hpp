#pragma once

#include "prims/base/time.hpp"

// Timer slack is how late the kernel may fire a thread's timers: 50 µs unless somebody changed it.
namespace hotprims::os {

// The calling thread's slack.
Nanos timer_slack();

// Takes the calling thread's slack away, and gives the thread its own value back at the end of the
// scope. New threads and child processes inherit slack, so the scope must start neither.
class NoTimerSlack {
 public:
  NoTimerSlack();
  ~NoTimerSlack();
  NoTimerSlack(const NoTimerSlack&) = delete;
  NoTimerSlack& operator=(const NoTimerSlack&) = delete;

  [[nodiscard]] Nanos own_slack() const { return own_slack_; }

 private:
  Nanos own_slack_;
};

}  // namespace hotprims::os
