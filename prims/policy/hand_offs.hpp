#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "prims/base/time.hpp"
#include "prims/policy/plan.hpp"

namespace hotprims::policy {

// Whether one thread should spin for a signal before it blocks, from how its last waits went.
//
// It spins for an answer only: it has just woken another thread, and is usually woken in turn from
// another core within a few wake-up times. A thread that merely follows a producer or queues for a
// lock does better to sleep while the other gets on, and then to take a whole batch.
//
// The spin pays for itself. A caught hand-off earns the CPU of the block that it saves, every spin
// is taken from those earnings, and a thread that has none may risk a 64th of its blocks' cost.
class HandOffs {
 public:
  // A refusal stands for so many waits, which are not even watched.
  static constexpr std::uint8_t kWaitsPerRefusal = 128;

  struct Terms {
    Nanos max_spin;
    bool must_pay = true;
  };

  struct Period {
    Nanos spun{};
    Nanos idle{};  // in long waits, as a pool's worker is while another has the tasks
  };

  // What a caught hand-off saves, as measured.
  struct Saving {
    Nanos time;
    Nanos cpu;
  };

  // The thread has woken another. `now` is read only if its time matters.
  template <typename Now>
  void note_signal_sent(Woken woken, Now now) {
    // A wait for a Future may spin in Java before it parks, as on JDK 8. It then needs no signal
    // for as long as this thread answers quickly.
    if (woken.awaits_future) silent_answers_left_ = kSilentAnswers;
    waits_since_signal_ = 0;
    if (skips_left_ > 0) return;
    signalled_at_ = is_spinning_ ? kLately : now();
    slowest_woken_ = std::max(slowest_woken_, woken.state);
  }

  // A signal to a thread that was asleep has taken this long. It need be timed only if wanted.
  void note_signal_time(Nanos time) { signal_seen_.add(time); }
  [[nodiscard]] bool wants_signal_time() const { return skips_left_ == 0 && !is_spinning_; }

  // The thread has woken another by a request, a reply or a selector's wakeup. Skip it unless
  // is_next_wait_watched().
  void note_write(Nanos start, Nanos end);
  [[nodiscard]] bool is_next_wait_watched() const { return skips_left_ == 0; }

  // Whether this wait is not even looked at. If so, that is all.
  bool skips_wait() {
    if (skips_left_ == 0) return false;
    --skips_left_;
    ++waits_since_signal_;
    return true;
  }

  // Call it once for each other wait, and then plan() if it is true. It calls `now` and
  // `awaits_future` only if it needs them.
  template <typename Now, typename AwaitsFuture>
  bool is_worth_watching(Kind kind, Now now, AwaitsFuture awaits_future) {
    if (skips_wait()) return false;
    const Nanos signalled_at = std::exchange(signalled_at_, kNever);
    // An event loop has the rest of its turn to do first.
    has_asked_ = signalled_at != kNever &&
                 (is_spinning_ || kind == Kind::kSelect || now() - signalled_at < wake_up_ / 4);
    if (silent_answers_left_ > 0) {
      --silent_answers_left_;
      has_asked_ |= is_spinning_;
    }
    // A pool's worker may spin in Java for its next task, and then needs no signal. That looks just
    // like a producer that never waits, but for what its partner waits on.
    awaits_future_ = !has_asked_ && (is_spinning_ || !may_be_collecting_batch()) && awaits_future();
    ++waits_since_signal_;
    has_asked_ |= awaits_future_;
    if (has_asked_ || is_spinning_) return true;
    record(false);
    back_off();
    return false;
  }

  // A review decides whether the thread may spin at all. It takes system calls, and so is seldom.
  [[nodiscard]] bool is_review_due() const;

  // Gives the figures since the last one.
  Period begin_review() { return std::exchange(since_review_, {}); }
  void end_review(Refusal refusal);

  HandOffPlan plan(const Terms& terms);
  void learn(const HandOffPlan& plan, const HandOffOutcome& outcome);

  // The wait had no need to block, so the signal before it counts for the next.
  void note_no_wait() {
    if (has_asked_) signalled_at_ = kLately;
  }

  [[nodiscard]] Saving saving() const { return {wake_up_, block_seen_.value + signal_seen_.value}; }

 private:
  // For the accounts, which need it right after the few blocks that come before the spinning.
  struct Mean {
    Nanos value;
    int samples = 0;

    void add(Nanos sample) {
      samples = std::min(samples + 1, 16);
      value += (std::clamp(sample, 0ns, 4 * value + 1us) - value) / samples;
    }
  };

  static constexpr Nanos kNever = Nanos::min();
  static constexpr Nanos kLately{};
  static constexpr Nanos kUsualWakeUp = 10us;
  static constexpr std::uint16_t kSilentAnswers = 4096;

  void record(bool was_prompt) {
    history_ = static_cast<std::uint16_t>(2 * history_ + (was_prompt ? 1 : 0));
  }

  // A thread that submits many tasks and then waits for each in turn is a follower too. It signals
  // once for a batch, where one that asks signals nearly every time, or never.
  [[nodiscard]] bool may_be_collecting_batch() const {
    return waits_since_signal_ >= 4 && waits_since_signal_ < kSilentAnswers;
  }
  [[nodiscard]] bool is_promising() const;
  [[nodiscard]] Nanos worth_of_catch(Woken::State partner) const;
  [[nodiscard]] bool can_pay() const;
  void back_off();
  void save_up();
  void learn_from_block(const HandOffOutcome& outcome);

  std::uint32_t waits_since_signal_ = 0;
  std::uint16_t until_review_ = 0;
  std::uint16_t silent_answers_left_ = 0;
  std::uint16_t history_ = 0;  // a bit for each wait that had a prompt answer, the latest lowest
  std::uint8_t skips_left_ = 0;
  std::uint8_t skips_ = 0;
  std::uint8_t blocks_ = 0;
  bool is_spinning_ = false;
  bool has_asked_ = false;
  Woken::State slowest_woken_{};
  bool awaits_future_ = false;
  bool was_well_worth_it_ = false;
  Refusal refusal_ = Refusal::kNone;
  Nanos signalled_at_ = kNever;
  Nanos limit_{};
  Nanos worth_{};  // of catching this wait's signal
  Nanos credit_ = 60us;
  Period since_review_;
  Nanos last_write_{};
  Nanos write_while_blocking_ = 2us;
  Nanos wake_up_ = kUsualWakeUp;
  Nanos block_cost_ = 4us;  // to the waiter and its waker together
  Mean block_seen_{4us};
  Mean signal_seen_{2us};
};

}  // namespace hotprims::policy
