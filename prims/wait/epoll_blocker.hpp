#pragma once

#include <sys/epoll.h>

#include "prims/wait/kernel_blocker.hpp"

namespace hotprims::wait {

// A program's call of epoll_wait or epoll_pwait2, which we can make again with another timeout.
struct Epoll {
  int descriptor;
  epoll_event* events;
  int most;
  Nanos unit;  // A timeout is rounded up to a multiple of this.
  int (*call)(const Epoll&, Nanos timeout);

  [[nodiscard]] int wait(Nanos timeout) const { return call(*this, timeout); }

  // The longest timeout with which that call is over well within `time`. It may be zero or less.
  [[nodiscard]] Nanos rough_part_of(Nanos time, Nanos slack) const;
};

// Blocks until the program's call has something to return: events, or an error such as EINTR.
//
// Only that call ever takes events. Where it cannot wait for a fraction of a millisecond, ppoll
// waits for the epoll descriptor to be ready. Every kernel has that, and it opens no descriptor.
class EpollBlocker final : public KernelBlocker {
 public:
  // `expects_events` is a guess, which can only save a system call.
  EpollBlocker(const Epoll& epoll, policy::Grade grade, std::optional<Nanos>& known_slack,
               bool expects_events)
      : KernelBlocker(os::Clock::kMonotonic, grade, known_slack),
        epoll_(epoll),
        expects_events_(expects_events) {}

  End block_until(Nanos when, bool is_first) override;
  bool poll_woken() override { return take_events(0ns) == End::kWoken; }

  // The program's call, whose result is then kept.
  End take_events(Nanos timeout);

  // That of the last call, with its errno.
  [[nodiscard]] int result() const;

 private:
  End block(Nanos timer, bool is_first) override;
  End unless_early(End end, Nanos timer);

  const Epoll& epoll_;
  bool expects_events_;
  int result_ = 0;
  int error_ = 0;
};

}  // namespace hotprims::wait
