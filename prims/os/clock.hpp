#pragma once

#include <ctime>

#include "prims/base/time.hpp"

namespace hotprims::os {

enum class Clock : clockid_t {
  kMonotonic = CLOCK_MONOTONIC,  // System.nanoTime()
  kWall = CLOCK_REALTIME,        // System.currentTimeMillis()
  kProcessCpu = CLOCK_PROCESS_CPUTIME_ID,
  kThreadCpu = CLOCK_THREAD_CPUTIME_ID,  // Reading either of these two is a system call.
};

constexpr Nanos to_nanos(const timespec& time) {
  return saturating_add(saturating_times(time.tv_sec, 1s), Nanos(time.tv_nsec));
}

constexpr timespec to_timespec(Nanos time) {
  return {.tv_sec = time / 1s, .tv_nsec = (time % 1s).count()};
}

inline Nanos now(Clock clock = Clock::kMonotonic) {
  timespec time{};
  clock_gettime(static_cast<clockid_t>(clock), &time);
  return std::chrono::seconds(time.tv_sec) + Nanos(time.tv_nsec);
}

}  // namespace hotprims::os
