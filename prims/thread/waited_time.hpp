#pragma once

#include <cstdint>

#include "prims/base/time.hpp"

// The time that threads have slept outside the VM, for ThreadInfo.getWaitedTime() to include.
namespace hotprims::prims::waited_time {

// Adds to the account of the calling thread, whose Java id is `thread_id`. The account closes when
// that thread exits.
void add(std::int64_t thread_id, Nanos time);

Nanos of(std::int64_t thread_id);

// Resets one account, or all of them if `thread_id` is zero.
void reset(std::int64_t thread_id);

}  // namespace hotprims::prims::waited_time
