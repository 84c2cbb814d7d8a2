#pragma once

#include <atomic>
#include <cstdint>

#include "prims/base/time.hpp"
#include "prims/os/clock.hpp"

namespace hotprims::os {

// Wide enough for an address. The kernel compares only the low half.
using FutexWord = std::atomic<std::uint64_t>;

enum class FutexEnd {
  kReturned,  // woken, or for no reason, as after a signal
  kTimedOut,
  kRefused,
};

// Blocks while the low half of `word` is that of `expected`, for `timeout` at most. On the wall
// clock, a step of that clock counts towards it.
FutexEnd futex_wait(FutexWord& word, std::uint64_t expected, Nanos timeout = kForever,
                    Clock clock = Clock::kMonotonic);

// Wakes the thread that is blocked on `word`.
void futex_wake(FutexWord& word);

}  // namespace hotprims::os
