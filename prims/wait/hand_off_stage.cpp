#include "prims/wait/hand_off_stage.hpp"

#include <algorithm>

#include "prims/os/clock.hpp"
#include "prims/os/scheduler.hpp"

namespace hotprims::wait {
namespace {

constexpr Nanos kShortestBlock = 2500ns;

}  // namespace

bool HandOffStage::catches_signal(Blocker& blocker) {
  // A poll frees the mutex, for which the waker would otherwise block.
  was_caught_ = plan_.spin > 0ns && blocker.poll_woken();
  if (was_caught_) return true;

  has_spun_ = plan_.spin > 0ns;
  if (has_spun_) {
    const Nanos start = blocker.now();
    Nanos now = start;
    was_caught_ = spin(blocker, now, start + plan_.spin) == End::kWoken;
    // Any more is time for which the thread had lost its core.
    spun_ = std::clamp(now - start, 0ns, plan_.spin);
    if (was_caught_) return true;
  }
  core_ = os::current_core();
  if (plan_.is_measured) cpu_at_block_ = os::now(os::Clock::kThreadCpu);
  blocked_at_ = os::now();
  return false;
}

std::optional<policy::HandOffOutcome> HandOffStage::outcome(End end) const {
  if (was_caught_) {
    if (bell_ == nullptr && !has_spun_) return std::nullopt;
    return {{.spun = spun_, .signalled_after = spun_, .was_caught = true}};
  }
  const Nanos now = os::now();
  policy::HandOffOutcome outcome{.spun = spun_};
  if (bell_ == nullptr) {
    if (!has_spun_ && now - blocked_at_ < kShortestBlock) return std::nullopt;
    if (end != End::kWoken) return outcome;
  } else if (const auto ring = bell_->details(now, core_)) {
    outcome.came_from_own_core = ring->is_from_that_core;
    outcome.wake_up = ring->ago;
  } else {
    return outcome;
  }
  outcome.signalled_after = spun_ + (now - outcome.wake_up.value_or(0ns) - blocked_at_);
  if (plan_.is_measured) outcome.cpu = os::now(os::Clock::kThreadCpu) - cpu_at_block_;
  return outcome;
}

}  // namespace hotprims::wait
