#include "prims/wait/thread_blocker.hpp"

#include <algorithm>
#include <cerrno>
#include <optional>
#include <utility>

#include "prims/os/scheduler.hpp"
#include "prims/os/timer_slack.hpp"

namespace hotprims::wait {
namespace {

// The thread's slack when we last looked. If it has changed since, a block ends too early or too
// late once, and either makes us look again.
constinit thread_local std::optional<Nanos> known_slack;

}  // namespace

ThreadBlocker::~ThreadBlocker() {
  if (has_released_) pthread_mutex_lock(held_->mutex);
}

End ThreadBlocker::block_until(Nanos when) {
  std::optional<Nanos>& slack = known_slack;
  if (!slack) slack = os::timer_slack();
  const Nanos start = now();

  // The kernel fires a timer at the end of its slack, unless another timer is due sooner. Setting
  // it that much earlier needs no system call, so a wait that is woken early pays nothing.
  if (!has_blocked_ && !is_plain_ && when - start > *slack) {
    const End end = block(when - *slack, start);
    if (end == End::kTimedOut && now() - when > WakeDelay::kLongest) slack.reset();
    return end;
  }

  const os::NoTimerSlack exact;
  slack = exact.own_slack();
  return block(when, now());
}

End ThreadBlocker::block(Nanos timer, Nanos now) {
  const bool is_first = !std::exchange(has_blocked_, true);
  if (is_first && held_ != nullptr && !has_released_) {
    const timespec absolute = os::to_timespec(timer);
    const int status = held_->timedwait(held_->condition, held_->mutex, &absolute);
    if (status == 0 || bell_.has_rung()) return End::kWoken;
    return status == ETIMEDOUT ? End::kTimedOut : End::kFailed;
  }

  // A second wait on the condition would miss a signal sent since the first. The bell keeps it.
  release_mutex();
  if (!bell_.wait_for(std::max(timer - now, 0ns))) return End::kFailed;
  return bell_.has_rung() ? End::kWoken : End::kTimedOut;
}

bool ThreadBlocker::poll_woken() {
  release_mutex();
  os::spin_pause();
  return bell_.has_rung();
}

void ThreadBlocker::release_mutex() {
  if (held_ != nullptr && !std::exchange(has_released_, true)) pthread_mutex_unlock(held_->mutex);
}

}  // namespace hotprims::wait
