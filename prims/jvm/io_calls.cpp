#include "prims/jvm/io_calls.hpp"

#include "prims/jvm/hotspot_thread.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/io_waits.hpp"

namespace hotprims::prims {
namespace {

using wait::Epoll;

// These calls bring no JNIEnv, so it is looked up when the thread's name is needed.
class NativeCaller final : public wait::Caller {
 public:
  Name name() override {
    JNIEnv* const env = vm::Host::found().env();
    return env != nullptr ? HotSpotThread::calling(env).name() : Name{};
  }
  bool awaits_future() override { return false; }
};

int wait_in_millis(const Epoll& epoll, Nanos timeout) {
  const auto millis =
      timeout == kForever ? -1 : std::chrono::ceil<std::chrono::milliseconds>(timeout).count();
  return epoll_wait(epoll.descriptor, epoll.events, epoll.most, static_cast<int>(millis));
}

int wait_in_nanos(const Epoll& epoll, Nanos timeout) {
  const timespec exact = os::to_timespec(timeout);
  return libc_epoll_pwait2(epoll.descriptor, epoll.events, epoll.most,
                           timeout == kForever ? nullptr : &exact, nullptr);
}

bool is_valid(const timespec& time) {
  return time.tv_sec >= 0 && time.tv_nsec >= 0 && Nanos(time.tv_nsec) < 1s;
}

}  // namespace

int Libc_epoll_wait(int epoll, epoll_event* events, int most, int millis) {
  NativeCaller caller;
  return wait::select({epoll, events, most, 1ms, &wait_in_millis},
                      millis < 0 ? kForever : millis * Nanos(1ms), caller);
}

int Libc_epoll_pwait2(int epoll, epoll_event* events, int most, const timespec* timeout,
                      const sigset_t* signals) {
  if (signals != nullptr || timeout == nullptr || !is_valid(*timeout)) {
    return libc_epoll_pwait2(epoll, events, most, timeout, signals);
  }
  NativeCaller caller;
  return wait::select({epoll, events, most, 1ns, &wait_in_nanos}, os::to_nanos(*timeout), caller);
}

int Libc_poll(pollfd* descriptors, nfds_t count, int millis) {
  const policy::Config& config = wait::engine().config();
  if (millis <= 0 || wait::is_off() || wait::engine().has_given_up() ||
      (!config.thread_patterns.empty() && !config.selects(NativeCaller().name().data()))) {
    return poll(descriptors, count, millis);
  }
  return wait::poll_without_slack(descriptors, count, millis * Nanos(1ms));
}

}  // namespace hotprims::prims
