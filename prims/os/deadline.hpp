#pragma once

#include "prims/base/time.hpp"
#include "prims/os/clock.hpp"

namespace hotprims::os {

// A timeout made absolute, which knows its clock. By default it never comes.
struct Deadline {
  Clock clock = Clock::kMonotonic;
  Nanos start{};  // when the wait was asked for
  Nanos end = kForever;

  // `length` must not be negative. One too long to express never ends.
  static Deadline after(Nanos length, Nanos start = now()) {
    return {Clock::kMonotonic, start, saturating_add(start, length)};
  }

  static Deadline on_wall_clock(Nanos since_epoch) {
    return {Clock::kWall, now(Clock::kWall), since_epoch};
  }

  [[nodiscard]] Nanos length() const { return end - start; }

  // Whether there is a time to be late for: neither zero nor for ever.
  [[nodiscard]] bool is_timed() const { return end != kForever && end > start; }

  [[nodiscard]] Nanos left() const { return end - now(clock); }
  [[nodiscard]] bool has_passed() const { return left() <= 0ns; }
};

}  // namespace hotprims::os
