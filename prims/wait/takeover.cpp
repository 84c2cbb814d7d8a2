#include "prims/wait/takeover.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "prims/wait/engine.hpp"

namespace hotprims::wait {
namespace {

constinit thread_local Takeover* pending = nullptr;

}  // namespace

Takeover::Takeover(const Deadline& deadline) : Takeover(deadline, deadline.end, false) {}

Takeover::Takeover(const Deadline& deadline, Nanos vm_length)
    : Takeover(deadline, saturating_add(deadline.start, vm_length), true) {}

Takeover::Takeover(const Deadline& deadline, Nanos expected_timeout, bool vm_keeps_time)
    : deadline_(deadline),
      expected_timeout_(expected_timeout),
      vm_keeps_time_(vm_keeps_time),
      outer_(std::exchange(pending, this)) {}

Takeover::~Takeover() { pending = outer_; }

// The VM read its clock some time between our start and now. This tells our wait from those that
// the VM makes for itself on the way, and proves that the condition runs on our clock.
bool Takeover::expects(Nanos timeout) const {
  const Nanos lag = timeout - expected_timeout_;
  return lag == 0ns || (lag > 0ns && lag <= os::now(deadline_.clock) - deadline_.start);
}

int Takeover::timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                        const timespec* timeout) {
  const Takeover* const takeover = pending;
  const Nanos vm_end = os::to_nanos(*timeout);
  if (takeover == nullptr || !takeover->expects(vm_end)) {
    return next_timedwait(condition, mutex, timeout);
  }
  pending = nullptr;

  Deadline deadline = takeover->deadline_;
  if (takeover->vm_keeps_time_) deadline.end = std::max(deadline.end, vm_end);

  // A waker takes the mutex before it signals, and we hold it, so the bell is up in time.
  Doorbell bell(condition);
  const HeldCondition held{condition, mutex, next_timedwait};
  const End end = wait_until(deadline, bell, &held);
  if (end == End::kTimedOut) return ETIMEDOUT;
  if (end == End::kWoken || bell.has_rung()) return 0;
  return next_timedwait(condition, mutex, timeout);
}

int Takeover::signal(pthread_cond_t* condition) {
  Doorbell::ring(condition);
  return next_signal(condition);
}

}  // namespace hotprims::wait
