#include "prims/os/timer_slack.hpp"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

namespace hotprims::os {
namespace {

constexpr Nanos kLeastSlack = 1ns;  // Setting 0 would mean "back to the default".

void set_timer_slack(Nanos slack) { prctl(PR_SET_TIMERSLACK, slack.count(), 0L, 0L, 0L); }

}  // namespace

Nanos timer_slack() {
  // libc's prctl() would cut the answer down to an int.
  return Nanos(std::max(0L, syscall(SYS_prctl, PR_GET_TIMERSLACK, 0L, 0L, 0L, 0L)));
}

NoTimerSlack::NoTimerSlack() : own_slack_(timer_slack()) {
  if (own_slack_ > kLeastSlack) set_timer_slack(kLeastSlack);
}

NoTimerSlack::~NoTimerSlack() {
  if (own_slack_ > kLeastSlack) set_timer_slack(own_slack_);
}

}  // namespace hotprims::os
