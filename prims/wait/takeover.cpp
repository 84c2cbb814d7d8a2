#include "prims/wait/takeover.hpp"

#include <cerrno>
#include <utility>

namespace hotprims::wait {
namespace {

constinit thread_local Takeover* pending = nullptr;

}  // namespace

Takeover::Takeover(PreciseWait& wait, Nanos vm_length, Stages stages)
    : wait_(wait), vm_length_(vm_length), stages_(stages), outer_(std::exchange(pending, this)) {}

Takeover::~Takeover() { pending = outer_; }

int Takeover::timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                        const timespec* timeout) {
  Takeover* const takeover = pending;
  const Nanos vm_end = os::to_nanos(*timeout);
  if (takeover == nullptr || !takeover->expects(vm_end)) {
    return next_timedwait(condition, mutex, timeout);
  }
  pending = nullptr;

  // A waker takes the mutex before it signals, and we hold it, so the bell is up in time.
  Doorbell bell(condition);
  const End end = takeover->run(vm_end, bell, {condition, mutex, next_timedwait});
  if (end == End::kWoken || bell.has_rung()) {
    takeover->left_unfinished_ = false;
    return 0;
  }
  return end == End::kTimedOut ? ETIMEDOUT : next_timedwait(condition, mutex, timeout);
}

int Takeover::signal(pthread_cond_t* condition) {
  Doorbell::ring(condition);
  return next_signal(condition);
}

// The VM read its clock some time between our start and now. This tells our wait from those that
// the VM makes for itself on the way, and proves that the condition runs on our clock.
bool Takeover::expects(Nanos vm_end) const {
  const Deadline& deadline = wait_.deadline();
  const Nanos lag = vm_end - saturating_add(deadline.start, vm_length_);
  return lag == 0ns || (lag > 0ns && lag <= os::now(deadline.clock) - deadline.start);
}

End Takeover::run(Nanos vm_end, Doorbell& bell, const HeldCondition& held) {
  if (stages_ == Stages::kAll || wait_.is_plain()) {
    wait_.extend_to(vm_end);
    return wait_.finish(bell, &held);
  }
  const End end = wait_.block(bell, &held);
  if (end != End::kTimedOut) return end;
  // A wait too short to block has warm caches, and an unpark can only end a spin that is in here.
  if (!wait_.has_blocked()) return wait_.finish(bell, &held);
  left_unfinished_ = true;
  return end;
}

}  // namespace hotprims::wait
