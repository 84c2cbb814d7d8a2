#include "prims/wait/io_waits.hpp"

#include <algorithm>
#include <cerrno>

#include "prims/os/timer_slack.hpp"
#include "prims/wait/engine.hpp"

namespace hotprims::wait {
namespace {

constexpr Nanos kLongTimeout = 20ms;

constexpr int kPartThatIsSlack = 1000;  // of poll's timeout

int run(const os::Deadline& deadline, const Epoll& epoll, Caller& caller) {
  Waiter& waiter = Waiter::current();
  const bool is_endless = deadline.end == kForever;
  std::optional<Wait> wait;
  wait.emplace(policy::Request{.kind = policy::Kind::kSelect, .deadline = deadline}, caller);
  EpollBlocker blocker(epoll, wait->plan().grade, waiter.known_slack, waiter.had_events);
  if (wait->is_untouched()) {
    blocker.take_events(is_endless ? kForever : deadline.length());
  } else if (wait->run(blocker) == End::kFailed) {
    blocker.take_events(is_endless ? kForever
                                   : std::clamp(deadline.left(), 0ns, deadline.length()));
  }
  wait.reset();  // It may spin to the deadline, and change errno.
  waiter.had_events = blocker.result() > 0;
  return blocker.result();
}

// Its waits nearly all end by an event. So only the end of one is planned, and none of a heartbeat.
int run_as_busy_server(const os::Deadline& deadline, const Epoll& epoll, Caller& caller,
                       Waiter& waiter) {
  const Nanos timeout = deadline.length();
  const bool is_heartbeat =
      waiter.habits.heartbeat.is_proven() && engine().config().refuses_heartbeats();
  const Nanos unplanned =
      is_heartbeat ? timeout : epoll.rough_part_of(timeout, waiter.known_slack.value_or(0ns));
  if (const int ready = epoll.wait(std::max(unplanned, 0ns)); ready != 0) {
    waiter.account().add_woken(policy::Kind::kSelect);
    return ready;
  }
  const Nanos left = deadline.left();
  if (!is_heartbeat) return run(os::Deadline::after(std::clamp(left, 0ns, timeout)), epoll, caller);
  waiter.had_events = false;
  waiter.account().add({.kind = policy::Kind::kSelect, .deadline = deadline},
                       {.refusal = policy::Refusal::kIdleLoop},
                       {.end = End::kTimedOut, .lateness = std::max(-left, 0ns)}, 0ns);
  return 0;
}

int poll_for(pollfd* descriptors, nfds_t count, Nanos timeout) {
  const timespec exact = os::to_timespec(timeout);
  const int ready = ppoll(descriptors, count, &exact, nullptr);
  if (ready >= 0 || errno == EINTR) return ready;
  // A seccomp filter may allow only what the JDK calls. Any other error comes again.
  return poll(descriptors, count,
              static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(timeout).count()));
}

}  // namespace

int select(const Epoll& epoll, Nanos timeout, Caller& caller) {
  if (timeout == 0ns || is_off() || Waiter::is_refused_as_before(timeout)) {
    return epoll.wait(timeout);
  }
  if (timeout == kForever) return run({}, epoll, caller);
  const auto deadline = os::Deadline::after(timeout);
  Waiter& waiter = Waiter::current();
  waiter.habits.heartbeat.observe(deadline.start, timeout, waiter.had_events);
  const bool is_busy = timeout >= kLongTimeout && waiter.had_events && waiter.skips_hand_off();
  return is_busy ? run_as_busy_server(deadline, epoll, caller, waiter)
                 : run(deadline, epoll, caller);
}

// The kernel fires a timer at the end of its slack, unless another timer is due sooner. So we set
// it that much earlier, and block again only in that case.
int poll_without_slack(pollfd* descriptors, nfds_t count, Nanos timeout) {
  const auto deadline = os::Deadline::after(timeout);
  std::optional<Nanos>& known_slack = Waiter::current().known_slack;
  if (!known_slack) known_slack = os::timer_slack();
  const Nanos early = timeout - std::max(*known_slack, timeout / kPartThatIsSlack);
  if (early > 0ns) {
    if (const int ready = poll_for(descriptors, count, early); ready != 0) return ready;
  }
  const Nanos left = std::min(deadline.left(), timeout - early);
  if (left <= 0ns) return 0;
  const os::NoTimerSlack exact;
  known_slack = exact.own_slack();
  return poll_for(descriptors, count, std::min(left, timeout));
}

}  // namespace hotprims::wait
