#pragma once

#include <algorithm>
#include <cstdint>

#include "prims/base/time.hpp"

namespace hotprims::policy {

// Many a server's loop selects for a second, whatever is due. Nobody waits for that heartbeat, and
// an idle server should cost what it did. This tells one from a timer, whose time runs down.
class Heartbeat {
 public:
  // Call it for each timed select. `had_events` is of the one before.
  void observe(Nanos now, Nanos length, bool had_events) {
    if (length < kShortest || abs(length - length_) > kRounding) {
      *this = {};
      length_ = length;
      asked_at_ = now;
    } else if (had_events) {
      if (now - asked_at_ > 4 * kRounding) timeouts_ = kTimeoutsThatProveIt;
    } else {
      timeouts_ = std::min<std::uint8_t>(timeouts_ + 1, kTimeoutsThatProveIt);
      asked_at_ = now;
    }
  }

  // Whether the select that was last observed is one.
  [[nodiscard]] bool is_proven() const { return timeouts_ == kTimeoutsThatProveIt; }

 private:
  static constexpr Nanos kShortest = 500ms;
  static constexpr Nanos kRounding = 2ms;

  // With no events to go by, a loop that measures select looks just the same.
  static constexpr std::uint8_t kTimeoutsThatProveIt = 60;

  Nanos length_{};
  Nanos asked_at_{};  // when a timer of that length would have been set
  std::uint8_t timeouts_ = 0;
};

}  // namespace hotprims::policy
