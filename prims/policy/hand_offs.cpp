#include "prims/policy/hand_offs.hpp"

#include <algorithm>
#include <bit>

namespace hotprims::policy {
namespace {

constexpr int kPromptOfSixteen = 12;

constexpr int kMostSkips = 127;

constexpr std::uint16_t kReviewEvery = 1024;
constexpr Nanos kSpinBetweenReviews = 500us;

constexpr int kRiskedPartOfBlock = 64;
constexpr Nanos kMostCredit = 500us;

// A core that has been idle for longer wakes more slowly than it will between two hand-offs.
constexpr Nanos kLongestWaitLearnedFrom = 100us;
constexpr std::uint8_t kBlockMeasuredEvery = 32;

// A mean of the last eight or so. A stall can move it only a little.
void follow(Nanos& mean, Nanos sample) {
  mean += (std::clamp<Nanos>(sample, 1us, 2 * mean) - mean) / 8;
}

}  // namespace

bool HandOffs::is_review_due() const {
  return (until_review_ == 0 || since_review_.spun >= kSpinBetweenReviews) && is_promising();
}

void HandOffs::end_review(Refusal refusal) {
  refusal_ = refusal;
  until_review_ = refusal == Refusal::kNone ? kReviewEvery : 1;
}

HandOffPlan HandOffs::plan(const Terms& terms) {
  // While the other thread still blocks, its answer takes a wake-up. The spin must outlast that.
  limit_ = std::min(2 * wake_up_ + block_cost_, terms.max_spin);

  HandOffPlan plan{.is_watched = true};
  if (is_promising()) {
    if (until_review_ > 0) --until_review_;
    ++since_review_.waits;
    if (has_asked_ && !has_signalled_) ++since_review_.unsignalled;
    plan.refusal = refusal_;
    if (refusal_ == Refusal::kNone && (can_pay() || !terms.must_pay)) plan.spin = limit_;
  }
  is_spinning_ = plan.spin > 0ns;
  plan.is_measured = !is_spinning_ && history_ != 0 && ++blocks_ % kBlockMeasuredEvery == 2;
  return plan;
}

void HandOffs::learn(const HandOffPlan& plan, const HandOffOutcome& outcome) {
  const bool was_prompt = outcome.signalled_after <= limit_ && !outcome.came_from_own_core;
  record(was_prompt && has_asked_);
  was_well_worth_it_ = was_prompt && outcome.signalled_after < block_cost_ / 2;

  const Nanos earned = outcome.was_caught ? block_cost_ : block_cost_ / kRiskedPartOfBlock;
  credit_ = std::min(credit_ + earned - outcome.spun, kMostCredit);
  since_review_.spun += outcome.spun;
  if (!outcome.was_caught) learn_from_block(outcome);

  back_off();
  if (plan.refusal != Refusal::kNone) skips_left_ = kWaitsPerRefusal - 1;
}

// A thread that shows no sign of hand-offs is looked at ever more seldom.
void HandOffs::back_off() {
  skips_ = history_ != 0 ? 0 : static_cast<std::uint8_t>(std::min(2 * skips_ + 1, kMostSkips));
  skips_left_ = skips_;
}

void HandOffs::learn_from_block(const HandOffOutcome& outcome) {
  if (outcome.signalled_after > kLongestWaitLearnedFrom || outcome.came_from_own_core) return;
  follow(wake_up_, outcome.wake_up);
  // This has a system call too many, for reading the clock. It stands in for the waker's.
  if (outcome.cpu) follow(block_cost_, *outcome.cpu);
}

// Three slow answers in a row end it at once.
bool HandOffs::is_promising() const {
  return std::popcount(history_) >= kPromptOfSixteen && (history_ & 0b111U) != 0;
}

// While both threads block, each answer takes a wake-up, and no spin looks worth it. So one thread
// saves up and spins for several rounds. The other then sees quick answers, and may overdraw.
bool HandOffs::can_pay() const {
  if (was_well_worth_it_) return credit_ > -2 * limit_;
  return credit_ > (is_spinning_ ? 0ns : 2 * limit_);
}

}  // namespace hotprims::policy
