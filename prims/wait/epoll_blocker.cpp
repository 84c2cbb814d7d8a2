#include "prims/wait/epoll_blocker.hpp"

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <utility>

namespace hotprims::wait {
namespace {

using policy::Grade;

// epoll and poll add a slack of their own: a 1000th of the timeout, or a 200th in a niced thread.
// That is within the usual timer slack up to this length.
constexpr int kPartThatIsSlack = 200;
constexpr Nanos kLongestExactBlock = 10ms;

// The rough block must be over, wake-up and all, before the exact one is due to end.
constexpr Nanos kRoomAfterRoughBlock = 200us;

}  // namespace

Nanos Epoll::rough_part_of(Nanos time, Nanos slack) const {
  const Nanos rough = time - std::max(slack, time / kPartThatIsSlack) - kRoomAfterRoughBlock;
  return rough - rough % unit;
}

End EpollBlocker::block_until(Nanos when, bool is_first) {
  if (when == kForever) return take_events(kForever);
  if (grade() == Grade::kStock) return unless_early(take_events(std::max(when - now(), 0ns)), when);

  // All but the end of a long wait is the program's own call. So is as much as can be of a wait
  // that an event is likely to end, where ppoll would be one call more.
  bool prefers_own_call = expects_events_ && epoll_.unit > 1ns;
  for (Nanos left = when - now();
       std::exchange(prefers_own_call, false) || left > kLongestExactBlock;) {
    const Nanos rough = epoll_.rough_part_of(left, slack());
    if (rough <= 0ns) break;
    if (take_events(rough) == End::kWoken) return End::kWoken;
    const Nanos before = std::exchange(left, when - now());
    if (left >= before) return left == before ? End::kFailed : End::kClockStepped;
  }
  return KernelBlocker::block_until(when, is_first);
}

End EpollBlocker::block(Nanos timer, bool /*is_first*/) {
  const Nanos left = std::max(timer - now(), 0ns);
  if (left % epoll_.unit == 0ns) return unless_early(take_events(left), timer);

  pollfd ready{.fd = epoll_.descriptor, .events = POLLIN, .revents = 0};
  const timespec timeout = os::to_timespec(left);
  const int status = ppoll(&ready, 1, &timeout, nullptr);
  if (status > 0) return take_events(0ns);
  if (status == 0) return unless_early(End::kTimedOut, timer);
  if (errno != EINTR) return End::kFailed;
  result_ = -1;
  error_ = EINTR;
  return End::kWoken;
}

End EpollBlocker::unless_early(End end, Nanos timer) {
  return end == End::kTimedOut && now() < timer ? End::kClockStepped : end;
}

End EpollBlocker::take_events(Nanos timeout) {
  result_ = epoll_.wait(timeout);
  if (result_ < 0) error_ = errno;
  return result_ != 0 ? End::kWoken : End::kTimedOut;
}

int EpollBlocker::result() const {
  if (result_ < 0) errno = error_;
  return result_;
}

}  // namespace hotprims::wait
