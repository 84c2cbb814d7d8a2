#include "prims/os/futex.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "prims/os/clock.hpp"

namespace hotprims::os {

bool futex_wait(FutexWord& word, std::uint32_t expected, Nanos timeout) {
  // The timeout is relative so that it means the same when libfaketime shifts our clocks.
  const timespec relative = to_timespec(timeout);
  return syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, expected, &relative, nullptr, 0) == 0 ||
         errno == ETIMEDOUT || errno == EAGAIN || errno == EINTR;
}

void futex_wake(FutexWord* word) {
  syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1, nullptr, nullptr, 0);
}

}  // namespace hotprims::os
