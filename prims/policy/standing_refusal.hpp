#pragma once

#include <cstdint>
#include <utility>

#include "prims/base/time.hpp"

namespace hotprims::policy {

// To plan a wait costs a crowd of idle loops up to a tenth of what the wait itself does, on caches
// that the other threads have emptied. So once such a loop has been refused twice in a row, that
// stands for its next few waits of the same length.
class StandingRefusal {
 public:
  // Whether it stands for this wait, which then goes to the VM unplanned.
  bool covers(Nanos length) {
    if (waits_left_ == 0 || !is_same(length)) return false;
    --waits_left_;
    ++covered_;
    return true;
  }

  // A wait is being planned. Gives how many were covered since the last.
  int lapse() {
    waits_left_ = 0;
    return std::exchange(covered_, 0);
  }

  void note_refused(Nanos length) {
    if (is_same(length)) waits_left_ = kWaitsCovered;
    length_ = length;
  }

  void note_served() {
    length_ = 0ns;
    waits_left_ = 0;
  }

 private:
  static constexpr std::uint8_t kWaitsCovered = 7;

  // A queue's poll takes the time that it has used off its timeout.
  [[nodiscard]] bool is_same(Nanos length) const {
    return length_ > 0ns && length > length_ - 500ns && length - length_ < 500ns;
  }

  Nanos length_{};
  std::uint8_t waits_left_ = 0;
  std::uint8_t covered_ = 0;
};

}  // namespace hotprims::policy
