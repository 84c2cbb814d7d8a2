#include "prims/wait/thread_blocker.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "prims/os/scheduler.hpp"
#include "prims/os/warm_up.hpp"

namespace hotprims::wait {

// JDK 8 signals with the mutex held. To block on it now would cost all that the spin has saved.
ThreadBlocker::~ThreadBlocker() {
  constexpr int kTries = 64;
  if (released_ == nullptr) return;
  for (int tries = 0; tries < kTries; ++tries) {
    if (pthread_mutex_trylock(released_) == 0) return;
    os::spin_pause();
  }
  pthread_mutex_lock(released_);
}

End ThreadBlocker::block(Nanos timer, bool is_first) {
  bool has_expired = false;
  if (is_first && held_ != nullptr) {
    bell_.note_block_elsewhere();
    if (bell_.has_rung()) return End::kWoken;  // That ring was all that its waker did.
    const timespec absolute = os::to_timespec(timer);
    const int status =
        held_->wait(held_->condition, held_->mutex, timer == kForever ? nullptr : &absolute);
    if (status == 0) return End::kWoken;
    if (status != ETIMEDOUT) return End::kFailed;
    has_expired = true;
  } else {
    // A second wait on the condition would miss a signal sent since the first. The bell keeps it.
    release_mutex();
    const os::FutexEnd end = block_on_bell(timer);
    if (end == os::FutexEnd::kRefused) return End::kFailed;
    has_expired = end == os::FutexEnd::kTimedOut;
  }
  if (bell_.has_rung()) return End::kWoken;
  return has_expired && now() < timer ? End::kClockStepped : End::kTimedOut;
}

os::FutexEnd ThreadBlocker::block_on_bell(Nanos timer) {
  while (true) {
    const os::FutexEnd end =
        bell_.wait_for(timer == kForever ? kForever : std::max(timer - now(), 0ns), clock());
    if (spin_on_alert_ == 0ns || end != os::FutexEnd::kReturned || bell_.has_rung()) return end;
    if (!bell_.is_alerted_from_another_core()) continue;
    os::warm_up_return_path();
    Nanos time = now();
    if (spin(*this, time, std::min(time + spin_on_alert_, timer)) == End::kWoken) return end;
  }
}

bool ThreadBlocker::poll_woken() {
  release_mutex();
  os::spin_pause();
  return bell_.has_rung();
}

void ThreadBlocker::release_mutex() {
  if (held_ == nullptr) return;
  released_ = std::exchange(held_, nullptr)->mutex;
  pthread_mutex_unlock(released_);
}

}  // namespace hotprims::wait
