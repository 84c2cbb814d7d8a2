#include "prims/os/futex.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <bit>
#include <cerrno>

#include "prims/os/clock.hpp"

namespace hotprims::os {

static_assert(std::endian::native == std::endian::little, "a word starts with its low half");

FutexEnd futex_wait(FutexWord& word, std::uint64_t expected, Nanos timeout) {
  // The timeout is relative so that it means the same when libfaketime shifts our clocks.
  const timespec relative = to_timespec(timeout);
  if (syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, static_cast<std::uint32_t>(expected),
              timeout == kForever ? nullptr : &relative, nullptr, 0) == 0) {
    return FutexEnd::kReturned;
  }
  if (errno == ETIMEDOUT) return FutexEnd::kTimedOut;
  return errno == EAGAIN || errno == EINTR ? FutexEnd::kReturned : FutexEnd::kRefused;
}

void futex_wake(FutexWord& word) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1, nullptr, nullptr, 0);
}

}  // namespace hotprims::os
