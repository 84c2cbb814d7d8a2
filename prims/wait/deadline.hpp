#pragma once

#include "prims/base/time.hpp"
#include "prims/os/clock.hpp"

namespace hotprims::wait {

// A timeout made absolute, which knows its clock.
struct Deadline {
  os::Clock clock = os::Clock::kMonotonic;
  Nanos start{};  // when the wait was asked for
  Nanos end{};

  // `length` must not be negative.
  static Deadline after(Nanos length) {
    const Nanos now = os::now();
    return {os::Clock::kMonotonic, now, saturating_add(now, length)};
  }

  static Deadline on_wall_clock(Nanos since_epoch) {
    return {os::Clock::kWall, os::now(os::Clock::kWall), since_epoch};
  }

  [[nodiscard]] Nanos length() const { return end - start; }
  [[nodiscard]] bool has_passed() const { return os::now(clock) >= end; }
};

}  // namespace hotprims::wait
