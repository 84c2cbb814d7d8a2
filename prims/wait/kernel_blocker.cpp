#include "prims/wait/kernel_blocker.hpp"

#include "prims/os/timer_slack.hpp"

namespace hotprims::wait {

using policy::Grade;

End KernelBlocker::block_until(Nanos when, bool is_first) {
  if (grade_ == Grade::kStock || grade_ == Grade::kStretched) return block(when, is_first);

  // The kernel fires a timer at the end of its slack, unless another timer is due sooner. Setting
  // it that much earlier needs no system call, so a wait that is woken early pays nothing. If the
  // slack has changed, the block ends too early or too late once, and either makes us look again.
  if (is_first && grade_ == Grade::kPrecise && when - now() > slack()) {
    const End end = block(when - slack(), is_first);
    if (end == End::kTimedOut && now() - when > policy::WakeDelay::kLongest) known_slack_.reset();
    return end;
  }

  const os::NoTimerSlack exact;
  known_slack_ = exact.own_slack();
  return block(when, is_first);
}

Nanos KernelBlocker::slack() {
  if (!known_slack_) known_slack_ = os::timer_slack();
  return *known_slack_;
}

}  // namespace hotprims::wait
