#pragma once

#include <atomic>
#include <cstdint>

#include "prims/base/time.hpp"

namespace hotprims::os {

// Wide enough for an address. The kernel compares only the low half.
using FutexWord = std::atomic<std::uint64_t>;

enum class FutexEnd {
  kReturned,  // woken, or for no reason, as after a signal
  kTimedOut,
  kRefused,
};

// Blocks while the low half of `word` is that of `expected`, for `timeout` at most.
FutexEnd futex_wait(FutexWord& word, std::uint64_t expected, Nanos timeout = kForever);

// Wakes the thread that is blocked on `word`.
void futex_wake(FutexWord& word);

}  // namespace hotprims::os
