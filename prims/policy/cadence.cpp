#include "prims/policy/cadence.hpp"

#include <algorithm>
#include <utility>

namespace hotprims::policy {
namespace {

constexpr int kTinyWaitsOfAPoller = 3;
constexpr Nanos kPollingForgottenAfter = 20ms;

// Chance gives the first two equally often, so the doubt must weigh more.
constexpr int kMadeUpForLateness = 2;
constexpr int kSlipped = -3;
constexpr int kOffSchedule = -1;

// A thread becomes a pacer at the first sum, and stays one until the sum is back at zero.
constexpr int kPacingProven = 8;
constexpr int kMostPacing = 16;

constexpr int kSamenessOfALoop = 3;
constexpr int kMostSameness = 8;

// Java reads its clock a little before we read ours. That varies, and more so on the cold caches
// after a long wait. Differences below this say nothing.
Nanos noise_in(Nanos length) { return std::min<Nanos>(2us + length / 256, 8us); }

std::int8_t moved(int sum, int step, int most) {
  return static_cast<std::int8_t>(std::clamp(sum + step, 0, most));
}

}  // namespace

Rank Cadence::observe(Nanos now, Nanos length, int waits) {
  gap_ = now - std::exchange(last_deadline_, now + length);
  if (waits > 1) gap_ = (gap_ + length) / waits - length;
  const Nanos change = abs(length - std::exchange(last_length_, length));
  sameness_ = moved(sameness_, change <= length / 16 + 1us ? 1 : -2, kMostSameness);

  if (length >= kTinyWait || gap_ > kPollingForgottenAfter) tiny_waits_ = 0;
  if (length < kTinyWait) {
    if (tiny_waits_ + 1 == kTinyWaitsOfAPoller) return Rank::kPoller;
    ++tiny_waits_;
  }

  if (gap_ >= 0ns) {
    const Beat beat{.length = length, .interval = gap_ + length};
    pacing_ = moved(pacing_, evidence_in(beat), kMostPacing);
    is_pacer_ = is_pacer_ ? pacing_ > 0 : pacing_ >= kPacingProven;
    recent_[oldest_++ % recent_.size()] = beat;
  }
  if (is_pacer_) return Rank::kPacer;
  return sameness_ >= kSamenessOfALoop ? Rank::kIdleLoop : Rank::kIrregular;
}

int Cadence::evidence_in(const Beat& beat) const {
  const Nanos noise = noise_in(beat.length);
  const auto outweighs = [noise](Nanos change, Nanos other) {
    return change >= noise && abs(other) <= std::min(change / 4, noise);
  };
  bool is_on_schedule = false;
  bool made_up = false;
  bool slipped = false;
  for (const Beat& earlier : recent_) {
    const Nanos shorter = earlier.length - beat.length;
    const Nanos later = beat.interval - earlier.interval;
    is_on_schedule |= abs(later) <= noise;
    made_up |= outweighs(shorter, later);
    slipped |= outweighs(later, shorter);
  }
  // A pacer that is late by a whole period may drop a tick and start afresh, like any loop.
  if (slipped && (!is_pacer_ || gap_ < beat.length)) return kSlipped;
  if (made_up) return kMadeUpForLateness;
  return is_on_schedule ? 0 : kOffSchedule;
}

}  // namespace hotprims::policy
