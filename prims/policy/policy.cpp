#include "prims/policy/policy.hpp"

#include <algorithm>
#include <utility>

#include "prims/policy/wake_delay.hpp"

namespace hotprims::policy {
namespace {

// The most that the blocks leave for the spin, and the way into the VM besides.
constexpr Nanos kLongestLead = WakeDelay::kLongest + 50us;

// A hardware interrupt during a wake-up holds it up by about this long.
constexpr Nanos kLongestMargin = 11us;

constexpr Nanos kUsualSpin = 4us;
constexpr Nanos kUsualSlack = 50us;

// A measurement takes two system calls. Neither period divides a short cycle of waits.
constexpr std::uint32_t kOursMeasuredEvery = 13;
constexpr std::uint32_t kStockMeasuredEvery = 127;

// A thread's trial is a few waits in a row, early in its life and then seldom.
constexpr std::uint32_t kFirstTrialAfter = 32;
constexpr std::uint32_t kTrialEvery = 4096;
constexpr std::uint8_t kTrialWaits = 16;

// Below this, a real-time thread that is no pacer is likely to be making way for another thread.
constexpr Nanos kLongestBackOff = 100us;

// After a shorter wait, the successor's core is quick to wake.
constexpr Nanos kShortestWaitToAlert = 500us;

// The successor's spin, which the thread that alerts it pays for.
constexpr Nanos kUsualSpinOnAlert = 20us;

// A shorter wait is a back-off or a pacer's, and seldom ends by a signal.
constexpr Nanos kShortestWaitForHandOff = 100us;

// Longer than another thread's time slice, and shorter than the time between readings of the load.
constexpr Nanos kShareRemembered = 64ms;

// A fast pacer that gets stock waits is late by a period each time. If it then starts afresh, it
// looks like an idle loop, and would stay one. So now and then we give it waits that are late by
// less, and not all by the same.
bool is_on_trial(const Request& request, Habits& thread, Rank rank, Grade grade) {
  if (rank == Rank::kPacer) {
    thread.trial_waits_left = 0;
    return false;
  }
  const bool is_blind = request.stock_rounding + kUsualSlack > request.length() / 2;
  const std::uint32_t pause = thread.last_trial == 0 ? kFirstTrialAfter : kTrialEvery;
  if (grade == Grade::kStock && is_blind && thread.timed_waits - thread.last_trial >= pause) {
    thread.last_trial = thread.timed_waits;
    thread.trial_waits_left = kTrialWaits;
  }
  if (thread.trial_waits_left == 0) return false;
  --thread.trial_waits_left;
  return true;
}

// While a real-time thread spins, no ordinary thread runs on its core. So it always blocks.
Nanos longest_spin(const Request& request, const Config& config, const Habits& thread, Rank rank) {
  if (!thread.is_real_time) return config.max_spin;
  const bool backs_off = rank != Rank::kPacer && request.length() < kLongestBackOff;
  return backs_off ? 0ns : std::min(config.max_spin, request.length() / 8);
}

// The margin buys the tail and not the median, so it gets only what the budget has to spare. A
// pacer gets more of it, unless its waits are so short that it would then hardly block.
Nanos margin_for(const Request& request, Rank rank) {
  const bool is_generous = rank == Rank::kPacer && request.length() > kUsualSlack;
  return std::min(request.length() / (is_generous ? 8 : 16), kLongestMargin);
}

// The way out of the VM is slow on cold caches, so we would rather spin after it. But tools time
// only what is inside, Object.wait ends holding a monitor, and only the VM follows the wall clock.
bool must_stay_in_vm(const Request& request) {
  return request.watch != Watch::kNothing || request.kind == Kind::kObjectWait ||
         request.deadline.clock == os::Clock::kWall;
}

// The VM's sleep goes back to sleep if it is woken before its own time. So to leave it ahead of the
// deadline we ask it for less, and hold its wait on from inside.
Nanos time_in_vm(const Request& request, bool spins_in_vm) {
  if (request.kind != Kind::kSleep) return request.length();
  const Nanos time =
      spins_in_vm ? request.length() : std::max(request.length() - kLongestLead, 1ns);
  return time - time % request.unit;
}

Plan& lay_out(Plan& plan, const Request& request, Verdict verdict) {
  // Before JDK 12 a sleep is rounded to the nearest millisecond. Ours never ends early.
  const bool would_be_early = verdict.grade == Grade::kStock && request.stock_rounding < 0ns;
  plan.grade = would_be_early ? Grade::kStretched : verdict.grade;
  plan.refusal = verdict.refusal;
  if (plan.grade == Grade::kStock) return plan;
  plan.spins_in_vm = plan.grade != Grade::kPrecise || must_stay_in_vm(request);
  plan.in_vm = time_in_vm(request, plan.spins_in_vm);
  return plan;
}

// Our waits end on time, so the gap after one is the thread's own. Two must agree, since a wait
// can still be held up.
void learn_work(Habits& thread) {
  const Nanos gap = thread.cadence.gap();
  if (std::exchange(thread.was_on_time, false) && gap >= 0ns) {
    thread.work = std::min(gap, std::exchange(thread.last_gap, gap));
  }
}

void note_for_next_waits(const Request& request, const Config& config, const Plan& plan, Rank rank,
                         Habits& thread) {
  const bool repeats = rank == Rank::kIdleLoop || rank == Rank::kPoller;
  if (!config.must_see_every_wait() && repeats && plan.grade == Grade::kStock) {
    thread.standing_refusal.note_refused(request.length());
  } else {
    thread.standing_refusal.note_served();
  }
}

}  // namespace

Plan Policy::plan(const Request& request, const Config& config, Habits& thread,
                  const Circumstances& circumstances) {
  Plan plan;
  if (thread.succession.listens() && may_hand_off(request, config) &&
      request.kind != Kind::kSelect && !thread.is_real_time && !circumstances.has_given_up) {
    plan.spin_on_alert = config.max_spin;
    plan.in_vm = request.length();
  }
  if (!request.deadline.is_timed()) return plan;
  const auto refuse = [&](Refusal why) { return lay_out(plan, request, {Grade::kStock, why}); };
  if (circumstances.has_given_up) return {.refusal = Refusal::kGivenUp};
  if (!circumstances.is_selected) return refuse(Refusal::kNotNamed);
  if (request.watch == Watch::kWillRecord && request.length() < request.unit) {
    return refuse(Refusal::kRecorded);
  }

  plan.unplanned = thread.standing_refusal.lapse();
  const int waits = 1 + plan.unplanned;
  thread.timed_waits += static_cast<std::uint32_t>(waits);
  const Rank rank = thread.cadence.observe(circumstances.now, request.length(), waits);
  learn_work(thread);
  if (rank == Rank::kPoller && config.is_budgeted) {
    refuse(Refusal::kPoller);
    note_for_next_waits(request, config, plan, rank, thread);
    return plan;
  }
  if (request.kind == Kind::kSelect && rank != Rank::kPacer && thread.heartbeat.is_proven() &&
      config.refuses_heartbeats()) {
    return refuse(Refusal::kIdleLoop);
  }

  plan.quote = prices_.quote(request, rank, thread.work);
  const Verdict verdict = decide(request, config, thread, rank, waits, plan, circumstances.now);
  lay_out(plan, request, verdict);
  note_for_next_waits(request, config, plan, rank, thread);
  const bool is_served = verdict.grade != Grade::kStock;
  const std::uint32_t period = is_served ? kOursMeasuredEvery : kStockMeasuredEvery;
  // A thread whose last wait was woken early is likely to be woken again, and teach us nothing.
  plan.is_measured = thread.timed_waits % period == 2 && thread.cadence.gap() >= 0ns;
  if (plan.grade != Grade::kPrecise) return plan;

  plan.max_spin = longest_spin(request, config, thread, rank);
  if (verdict.has_surplus) plan.margin = margin_for(request, rank);
  plan.is_timer = config.has_hand_offs && request.kind != Kind::kSelect &&
                  request.length() >= kShortestWaitToAlert &&
                  request.deadline.clock == os::Clock::kMonotonic;
  if (plan.is_timer && verdict.has_surplus) {
    plan.successor = thread.succession.successor_to_alert();
  }
  // Tidying up takes longer after a long wait, on cold caches.
  plan.last_moment = std::min({200ns + request.length() / 1024, Nanos(2us), plan.max_spin});
  if (request.kind == Kind::kObjectWait && request.watch == Watch::kNothing) {
    // The thread then holds its monitor, and so must not be far ahead.
    plan.leaves_early = true;
    plan.last_moment = std::min({circumstances.way_out, request.length() / 256, plan.max_spin});
  }
  return plan;
}

Verdict Policy::decide(const Request& request, const Config& config, Habits& thread, Rank rank,
                       int waits, Plan& plan, Nanos now) {
  if (!config.is_budgeted) {
    thread.stake.credit = 0ns;
    return {.grade = Grade::kPrecise, .has_surplus = true};
  }
  // A pacer may get a plain wait, so it bids no more than that.
  const Outcome expected{
      .end = End::kTimedOut, .blocks = 1, .spun = rank == Rank::kPacer ? 0ns : kUsualSpin};
  const Claim claim{.rank = rank,
                    .is_named = !config.thread_patterns.empty(),
                    .price = Prices::price(plan.quote, expected),
                    .timeouts = thread.cadence.gap() >= 0ns ? waits : 0};
  Verdict verdict = budget_.admit(claim, thread.stake, now, config.fixed_cores);
  if (!config.follows_load()) return verdict;

  if (is_on_trial(request, thread, rank, verdict.grade) &&
      budget_.admit_trial(claim.price, thread.stake, now)) {
    verdict = {.grade = Grade::kPlain, .refusal = Budget::past_allowance(rank)};
    if (thread.timed_waits % 2 == 0) plan.overshoot = std::min(request.length() / 4, kUsualSlack);
  }
  plan.wants_load = budget_.is_load_due(now, verdict.refusal);
  return verdict;
}

bool Policy::may_hand_off(const Request& request, const Config& config) {
  return config.has_hand_offs && config.max_spin > 0ns && request.kind != Kind::kSleep &&
         request.length() >= kShortestWaitForHandOff;
}

bool Policy::review_hand_offs(const Config& config, Habits& thread, const Review& review) {
  const HandOffs::Period period = thread.hand_offs.begin_review();
  const Nanos cpu = review.cpu - std::exchange(thread.cpu_at_review, review.cpu);
  const Nanos elapsed = review.now - std::exchange(thread.reviewed_at, review.now) - period.idle;
  if (elapsed > 0ns) {
    thread.share_of_core += (ratio(cpu, elapsed) - thread.share_of_core) *
                            std::min(ratio(elapsed, kShareRemembered), 1.0);
  }

  Refusal refusal = Refusal::kNone;
  bool wants_load = false;
  if (!review.is_selected) {
    refusal = Refusal::kNotNamed;
  } else if (review.is_real_time) {
    refusal = Refusal::kRealTime;  // Its waker may need its core.
  } else if (config.fixed_cores) {
    refusal = budget_.pay_for_hand_offs(period.spun, review.now, *config.fixed_cores);
  } else if (config.is_budgeted) {
    refusal = budget_.admit_hand_offs(cpu, thread.share_of_core);
    wants_load = budget_.is_load_due(review.now, Refusal::kNone);
  }
  thread.hand_offs.end_review(refusal);
  return wants_load;
}

void Policy::plan_hand_off(const Request& request, const Config& config, Habits& thread,
                           Plan& plan) {
  const Nanos max_spin = std::min(config.max_spin, request.length() / 2);
  plan.hand_off = thread.hand_offs.plan({.max_spin = max_spin, .must_pay = config.is_budgeted});
  if (plan.grade == Grade::kStock) plan.in_vm = request.length();
  thread.standing_refusal.note_served();
}

Nanos Policy::learn(const Request& request, const Plan& plan, const Outcome& outcome,
                    Habits& thread) {
  // A stretched wait lasts longer than the stock one, and so costs less.
  if (plan.grade == Grade::kStretched) return 0ns;
  if (plan.is_measured) prices_.learn(request, plan.grade, outcome);
  if (plan.grade == Grade::kStock) return 0ns;

  thread.was_on_time = plan.grade == Grade::kPrecise && outcome.end == End::kTimedOut;
  Nanos price = Prices::price(plan.quote, outcome);
  if (thread.was_on_time && plan.is_timer) {
    thread.succession.note_fired(request.deadline.end);
    if (plan.successor != nullptr) price += kUsualSpinOnAlert;
  }
  thread.stake.credit -= price;
  return price;
}

}  // namespace hotprims::policy
