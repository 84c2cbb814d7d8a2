#include "prims/wait/hand_off_stage.hpp"

#include <algorithm>

#include "prims/os/clock.hpp"
#include "prims/os/scheduler.hpp"

namespace hotprims::wait {

bool HandOffStage::catches_signal(Blocker& blocker) {
  // A poll frees the mutex, for which the waker would otherwise block.
  was_caught_ = plan_.spin > 0ns && blocker.poll_woken();
  if (was_caught_) return true;

  if (plan_.spin > 0ns) {
    const Nanos start = blocker.now();
    Nanos now = start;
    was_caught_ = spin(blocker, now, start + plan_.spin) == End::kWoken;
    // Any more is time for which the thread had lost its core.
    spun_ = std::clamp(now - start, 0ns, plan_.spin);
    if (was_caught_) return true;
  }
  blocked_at_ = os::now();
  core_ = os::current_core();
  if (plan_.is_measured) cpu_at_block_ = os::now(os::Clock::kThreadCpu);
  return false;
}

policy::HandOffOutcome HandOffStage::outcome() const {
  if (was_caught_) return {.spun = spun_, .signalled_after = spun_, .was_caught = true};
  const Nanos now = os::now();
  const auto ring = bell_.details(now, core_);
  if (!ring) return {.spun = spun_};
  policy::HandOffOutcome outcome{.spun = spun_,
                                 .signalled_after = spun_ + (now - ring->ago - blocked_at_),
                                 .came_from_own_core = ring->is_from_that_core,
                                 .wake_up = ring->ago};
  if (plan_.is_measured) outcome.cpu = os::now(os::Clock::kThreadCpu) - cpu_at_block_;
  return outcome;
}

}  // namespace hotprims::wait
