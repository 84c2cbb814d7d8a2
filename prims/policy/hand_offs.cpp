#include "prims/policy/hand_offs.hpp"

#include <algorithm>
#include <bit>

namespace hotprims::policy {
namespace {

constexpr int kPromptOfSixteen = 12;

constexpr int kMostSkips = 127;
constexpr int kSkipsWhileSaving = 6;

constexpr std::uint16_t kReviewEvery = 1024;
constexpr Nanos kSpinBetweenReviews = 500us;

constexpr int kRiskedPartOfBlock = 64;
constexpr Nanos kMostCredit = 500us;

// A core that has been idle for longer wakes more slowly than it will between two hand-offs.
constexpr Nanos kLongestWaitLearnedFrom = 100us;
constexpr std::uint8_t kBlockMeasuredEvery = 32;
constexpr int kFirstMeasured = 4;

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
  const Woken::State partner = std::exchange(slowest_woken_, Woken::State::kSpinning);
  worth_ = worth_of_catch(partner);

  // With no wake-up to outlast, a longer spin would only keep a third thread off the core.
  const Nanos longest =
      partner != Woken::State::kSpinning || !terms.must_pay ? limit_ : std::min(limit_, worth_);

  HandOffPlan plan{.is_watched = true, .awaits_future = awaits_future_};
  if (is_promising()) {
    if (until_review_ > 0) --until_review_;
    plan.refusal = refusal_;
    if (refusal_ == Refusal::kNone && (can_pay() || !terms.must_pay)) plan.spin = longest;
  }
  is_spinning_ = plan.spin > 0ns;
  plan.is_measured = !is_spinning_ && history_ != 0 &&
                     (++blocks_ % kBlockMeasuredEvery == 2 || block_seen_.samples < kFirstMeasured);
  return plan;
}

// With a partner that sleeps, the process saves less than this thread's clock shows. One that spins
// is cheap to signal, and saves a block too, which it can only because this thread is quick. At the
// other end of a descriptor, the one sign of that is that a write takes less time than it did.
Nanos HandOffs::worth_of_catch(Woken::State partner) const {
  if (partner == Woken::State::kSpinning) return block_cost_ * 3 / 2;
  const Nanos saved = partner == Woken::State::kUnknown ? write_while_blocking_ - last_write_ : 0ns;
  return block_cost_ * 3 / 4 + std::clamp(saved * 3 / 2, 0ns, block_cost_);
}

void HandOffs::note_write(Nanos start, Nanos end) {
  note_signal_sent({.state = Woken::State::kUnknown}, [end] { return end; });
  last_write_ = end - start;
  if (!is_spinning_ && !was_well_worth_it_) follow(write_while_blocking_, last_write_);
  // Writes may have become quicker for another reason. So the saving fades unless it recurs.
  if (write_while_blocking_ > last_write_) write_while_blocking_ -= 1ns;
}

void HandOffs::learn(const HandOffPlan& plan, const HandOffOutcome& outcome) {
  const bool includes_wake_up = !outcome.was_caught && !outcome.wake_up;
  const Nanos answer = outcome.signalled_after - (includes_wake_up ? wake_up_ : 0ns);
  const bool was_prompt = answer <= limit_ && !outcome.came_from_own_core;
  record(was_prompt && has_asked_);
  was_well_worth_it_ = was_prompt && has_asked_ && answer < worth_;

  // A follower that is caught has cut a batch short, and so has made a wait and not saved one.
  const Nanos for_catch = has_asked_ ? worth_ : -block_cost_;
  const Nanos earned = outcome.was_caught ? for_catch : block_cost_ / kRiskedPartOfBlock;
  credit_ = std::min(credit_ + earned - outcome.spun, kMostCredit);
  since_review_.spun += outcome.spun;
  if (outcome.wake_up && answer > kLongestWaitLearnedFrom) since_review_.idle += answer;
  if (!outcome.was_caught) learn_from_block(outcome);

  back_off();
  if (plan.refusal != Refusal::kNone) {
    skips_left_ = kWaitsPerRefusal - 1;
  } else if (plan.spin == 0ns && is_promising() && !can_pay()) {
    save_up();
  }
}

// To watch a wait costs a thirtieth of its block, which is more than it adds to the savings.
void HandOffs::save_up() {
  skips_left_ = kSkipsWhileSaving;
  credit_ += kSkipsWhileSaving * block_cost_ / kRiskedPartOfBlock;
}

// Until answers are prompt often enough, each slow one puts the next look further off.
void HandOffs::back_off() {
  if (is_promising()) {
    skips_ = 0;
  } else if (history_ % 2 == 0) {
    skips_left_ = skips_ = static_cast<std::uint8_t>(std::min(2 * skips_ + 1, kMostSkips));
  }
}

void HandOffs::learn_from_block(const HandOffOutcome& outcome) {
  if (outcome.signalled_after > kLongestWaitLearnedFrom || outcome.came_from_own_core) return;
  if (outcome.wake_up) follow(wake_up_, *outcome.wake_up);
  // An event does not say when it was sent. But an answer from a loop that blocks takes two
  // wake-ups.
  if (!outcome.wake_up) follow(wake_up_, std::max(outcome.signalled_after * 3 / 8, kUsualWakeUp));
  // This has a system call too many, for reading the clock. It stands in for the waker's.
  if (outcome.cpu) follow(block_cost_, *outcome.cpu);
  if (outcome.cpu) block_seen_.add(*outcome.cpu);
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
