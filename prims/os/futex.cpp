#include "prims/os/futex.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <bit>
#include <cerrno>

namespace hotprims::os {

static_assert(std::endian::native == std::endian::little, "a word starts with its low half");

// libfaketime shifts our clocks and not the kernel's, so no time that libc gave goes to the kernel.
FutexEnd futex_wait(FutexWord& word, std::uint64_t expected, Nanos timeout, Clock clock) {
  int operation = FUTEX_WAIT_PRIVATE;
  timespec time = to_timespec(timeout);
  if (clock == Clock::kWall && timeout != kForever) {
    operation = FUTEX_WAIT_BITSET_PRIVATE | FUTEX_CLOCK_REALTIME;
    syscall(SYS_clock_gettime, CLOCK_REALTIME, &time);
    time = to_timespec(saturating_add(to_nanos(time), timeout));
  }
  if (syscall(SYS_futex, &word, operation, static_cast<std::uint32_t>(expected),
              timeout == kForever ? nullptr : &time, nullptr, FUTEX_BITSET_MATCH_ANY) == 0) {
    return FutexEnd::kReturned;
  }
  if (errno == ETIMEDOUT) return FutexEnd::kTimedOut;
  return errno == EAGAIN || errno == EINTR ? FutexEnd::kReturned : FutexEnd::kRefused;
}

void futex_wake(FutexWord& word) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1, nullptr, nullptr, 0);
}

}  // namespace hotprims::os
