#pragma once

#include <atomic>
#include <cstdint>

#include "prims/base/time.hpp"

namespace hotprims::os {

using FutexWord = std::atomic<std::uint32_t>;

// Blocks while `word` holds `expected`, for `timeout` at most. It may return sooner for no reason,
// as after a signal. Returns false if the kernel refused to block.
[[nodiscard]] bool futex_wait(FutexWord& word, std::uint32_t expected, Nanos timeout);

// Wakes the thread that is blocked on `word`. The word is not read, so it may be gone already.
void futex_wake(FutexWord* word);

}  // namespace hotprims::os
