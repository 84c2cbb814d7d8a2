#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "prims/base/time.hpp"

namespace hotprims::policy {

// How much use a thread can make of precision. The first has the first claim on it.
enum class Rank : std::uint8_t {
  kPacer,      // It keeps to a schedule: after a late wait it asks for a shorter one.
  kIrregular,  // Its waits show no pattern, or none yet.
  kIdleLoop,   // It asks for the same time whatever happened.
  kPoller,     // It asks for next to no time again and again, and relies on being woken late.
};

// Ranks one thread by the times that it asks for.
//
// Lateness is the experiment, and every machine supplies it. A pacer answers it with a shorter
// wait, and its deadlines stay as far apart as before. An idle loop keeps the length, and its
// deadlines move apart. A schedule at random cannot be told from an idle loop that draws its times
// at random, so it has to count as one.
class Cadence {
 public:
  // A wait this short is mostly a way to say "not now".
  static constexpr Nanos kTinyWait = 10us;

  // The thread asks to wait for `length` from `now`. This is the last of so many `waits`, of
  // which the others were like the one before them.
  Rank observe(Nanos now, Nanos length, int waits = 1);

  // From the last deadline to this wait's start: lateness and work. Negative if it was woken early.
  [[nodiscard]] Nanos gap() const { return gap_; }

 private:
  struct Beat {
    Nanos length{};
    Nanos interval{};  // since the deadline before
  };

  [[nodiscard]] int evidence_in(const Beat& beat) const;

  // More than one, for an executor with a few periodic tasks, and a limiter that fell behind.
  std::array<Beat, 4> recent_{};
  Nanos last_length_{};
  Nanos last_deadline_{};
  Nanos gap_{};
  std::uint8_t oldest_ = 0;
  std::uint8_t tiny_waits_ = 0;  // in a row
  std::int8_t sameness_ = 0;
  std::int8_t pacing_ = 0;  // the sum of the evidence
  bool is_pacer_ = false;
};

}  // namespace hotprims::policy
