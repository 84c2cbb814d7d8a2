#include "prims/wait/wait.hpp"

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <utility>

#include "prims/os/scheduler.hpp"
#include "prims/os/warm_up.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/hand_off_stage.hpp"

namespace hotprims::wait {
namespace {

using policy::Grade;
using Stage = Wait::Stage;

// A thread can be made a real-time one at any time, and to ask is a system call.
constexpr std::uint8_t kSchedulerAskedEvery = 32;

constexpr Nanos kLongEnoughToGoCold = 500us;

// The VM cuts a timeout down to about three years.
constexpr Nanos kAges = 24h * 1000;

[[maybe_unused]] constexpr bool may_follow(Stage from, Stage to) {
  switch (to) {
    case Stage::kPlanned:
      return false;
    case Stage::kAnnounced:
      return from == Stage::kPlanned;
    case Stage::kInVm:
      return from == Stage::kAnnounced;
    case Stage::kUnfinished:
      return from == Stage::kInVm || from == Stage::kOutside || from == Stage::kOver;
    case Stage::kOutside:
      return from == Stage::kPlanned || from == Stage::kUnfinished;
    case Stage::kOver:
      return from == Stage::kAnnounced || from == Stage::kInVm || from == Stage::kOutside;
  }
  return false;
}

// A block on the bell may end for no reason, where the VM's own would not have.
End block_as_stock(Blocker& blocker, Nanos vm_end) {
  for (bool is_first = true;; is_first = false) {
    const End end = blocker.block_until(vm_end, is_first);
    if (end != End::kTimedOut || blocker.now() >= vm_end) return end;
  }
}

}  // namespace

Wait::Wait(const policy::Request& request, Caller& caller)
    : request_(request),
      config_(engine().config()),
      waiter_(Waiter::current()),
      plan_(make_plan(caller)) {
  if (request_.deadline.is_timed()) waiter_.account().begin(request_.kind, plan_.unplanned);
  if (plan_.wants_load) engine().load_watcher().ask();
  if (plan_.is_measured) cpu_at_start_ = os::now(os::Clock::kThreadCpu);
  if (plan_.grade == Grade::kStock) return;
  assert(plan_.in_vm <= request_.length() && plan_.in_vm % request_.unit == 0ns);
  stages_.emplace(saturating_add(request_.deadline.end - plan_.last_moment, plan_.overshoot),
                  delays(), plan_.max_spin, plan_.margin);
}

policy::Plan Wait::make_plan(Caller& caller) {
  waiter_.must_show_every_wait =
      config_.must_see_every_wait() || waiter_.habits.succession.expects_alerts();
  if (config_.has_fast_yield) {
    RealMachine machine;
    waiter_.fast_yield.before_wait(machine);
  }
  const os::Deadline& deadline = request_.deadline;
  policy::Circumstances circumstances{.now = deadline.start,
                                      .has_given_up = engine().has_given_up()};
  if (deadline.is_timed()) {
    if (deadline.clock != os::Clock::kMonotonic) circumstances.now = os::now();
    circumstances.is_selected = is_selected(caller);
    if (request_.kind == policy::Kind::kObjectWait) {
      circumstances.way_out = delays().way_out.estimate();
    }
    if (waiter_.precise_waits_until_asking == 0) {
      waiter_.precise_waits_until_asking = kSchedulerAskedEvery;
      waiter_.habits.is_real_time = os::is_real_time();
    }
  }
  policy::Plan plan = engine().policy().plan(request_, config_, waiter_.habits, circumstances);
  if (policy::Policy::may_hand_off(request_, config_) && !circumstances.has_given_up &&
      waiter_.habits.hand_offs.is_worth_watching(
          request_.kind, [] { return os::now(); }, [&] { return caller.awaits_future(); })) {
    plan_hand_off(caller, plan);
  }
  return plan;
}

void Wait::plan_hand_off(Caller& caller, policy::Plan& plan) {
  if (waiter_.habits.hand_offs.is_review_due()) {
    const policy::Review review{.now = os::now(),
                                .cpu = os::now(os::Clock::kThreadCpu),
                                .is_selected = is_selected(caller),
                                .is_real_time = os::is_real_time()};
    plan.wants_load |= engine().policy().review_hand_offs(config_, waiter_.habits, review);
  }
  policy::Policy::plan_hand_off(request_, config_, waiter_.habits, plan);
}

// The account gets the thread's name on the way.
bool Wait::is_selected(Caller& caller) {
  const bool takes_name = waiter_.account().takes_name();
  if (!takes_name && config_.thread_patterns.empty()) return true;
  const Caller::Name name = caller.name();
  if (takes_name) waiter_.account().rename(name.data());
  engine().ledger().note_matches(config_, name.data());
  return config_.selects(name.data());
}

void Wait::close_hand_off() {
  policy::HandOffs& hand_offs = waiter_.habits.hand_offs;
  hand_offs.learn(plan_.hand_off, *outcome_.hand_off);
  waiter_.account().add(plan_.hand_off, *outcome_.hand_off, hand_offs.saving());
}

void Wait::close() {
  assert(stage_ == Stage::kPlanned || stage_ == Stage::kUnfinished || stage_ == Stage::kOver);
  const bool has_run_out = stages_ && outcome_.end == End::kTimedOut;
  if (stages_) {
    outcome_.blocks = stages_->blocks();
    outcome_.spun = stages_->spun();
  }
  const ledger::Account::Ending ending = take_lateness(has_run_out);
  if (plan_.is_measured && !stages_ && outcome_.lateness) {
    outcome_.end = End::kTimedOut;
    outcome_.cpu = cpu_used();
  }
  const Nanos price = engine().policy().learn(request_, plan_, outcome_, waiter_.habits);
  waiter_.account().add(request_, plan_, outcome_, price, ending);
  if (!has_run_out) return;

  if (waiter_.precise_waits_until_asking > 0) --waiter_.precise_waits_until_asking;
  if (plan_.leaves_early) delays().way_out.observe(os::now() - left_vm_wait_at_);
  spin_through_last_moment();
}

ledger::Account::Ending Wait::take_lateness(bool has_run_out) {
  using enum ledger::Account::Ending;
  if (has_run_out) {
    outcome_.lateness = std::max(-request_.deadline.left(), 0ns);  // The last moment is to come.
    return kKnown;
  }
  if (!config_.times_every_wait) {
    const bool was_caught = outcome_.hand_off && outcome_.hand_off->was_caught;
    if (was_caught || outcome_.blocks > 0) return kKnown;
    if (!plan_.is_measured && !waiter_.account().wants_sample(request_.kind)) return kUnknown;
  }
  if (const Nanos left = request_.deadline.left(); left <= 0ns) outcome_.lateness = -left;
  return kSampled;
}

// Counting turns ends the spin even if the clock stands still.
void Wait::spin_through_last_moment() const {
  for (auto turns = plan_.last_moment.count(); turns > 0; --turns) {
    const Nanos left = request_.deadline.left();
    if (left <= 0ns || left > plan_.last_moment) return;
  }
}

Wait::Announcement::Announcement(Wait& wait)
    : wait_(wait), outer_(std::exchange(wait.waiter_.announced, &wait)) {
  wait_.enter(Stage::kAnnounced);
}

Wait::Announcement::~Announcement() {
  wait_.waiter_.announced = outer_;
  wait_.come_back_from_vm();
}

void Wait::come_back_from_vm() {
  if (stage_ == Stage::kAnnounced) enter(Stage::kOver);
  if (stage_ != Stage::kOver || outcome_.end == End::kTimedOut || kept_back() == 0ns) return;

  // The VM has slept for what it was asked, in some way of its own. The rest is still to do.
  if (const Nanos rest = left(); rest > 0ns) {
    stages_->move_deadline(os::now(request_.deadline.clock) + rest);
    enter(Stage::kUnfinished);
  }
}

template <typename Rest>
End Wait::hand_off_or(Blocker& blocker, const Doorbell* bell, Rest rest) {
  if (!plan_.hand_off.is_watched) return rest();
  HandOffStage first(plan_.hand_off, bell);
  const End end = first.catches_signal(blocker) ? End::kWoken : rest();
  outcome_.hand_off = first.outcome(end);
  if (!outcome_.hand_off) waiter_.habits.hand_offs.note_no_wait();
  return end;
}

std::optional<int> Wait::take_over(const HeldCondition& held, Nanos vm_end) {
  Waiter* const waiter = Waiter::existing();
  if (waiter == nullptr || waiter->announced == nullptr || !waiter->announced->expects(vm_end)) {
    return std::nullopt;
  }
  Wait& wait = *std::exchange(waiter->announced, nullptr);

  // A waker takes the mutex before it signals, and we hold it, so the bell is up in time.
  Doorbell bell(held.condition, wait.plan_.hand_off.awaits_future);
  if (!bell.is_hung()) return std::nullopt;
  wait.enter(Stage::kInVm);
  End end{};
  bool has_released_mutex = false;
  {
    ThreadBlocker blocker(wait.request_.deadline.clock, wait.plan_.grade, waiter->known_slack, bell,
                          &held);
    if (wait.plan_.spin_on_alert > 0ns) blocker.listen(wait.plan_.spin_on_alert);
    end = wait.hand_off_or(blocker, &bell, [&] { return wait.run_in_vm(blocker, vm_end); });
    has_released_mutex = blocker.has_released_mutex();
  }
  if (bell.was_rung_by_timer()) waiter->note_woken_by_timer();
  // The mutex is held again, so no signal can come unseen from here on.
  if (bell.has_rung()) end = End::kWoken;
  const bool is_unfinished = wait.note(end) == End::kTimedOut && wait.spins_outside_vm();
  wait.enter(is_unfinished ? Stage::kUnfinished : Stage::kOver);

  // Having let go of the mutex, we might miss a signal that is on its way. So the VM looks again.
  if (end == End::kFailed) return has_released_mutex ? std::optional(0) : std::nullopt;
  // After a step of the clock the VM sees a timeout, as it would have without us.
  return end == End::kWoken ? 0 : ETIMEDOUT;
}

// The VM read its clock some time between our start and now. This tells our wait from those that
// the VM makes for itself on the way, and proves that the condition runs on our clock.
bool Wait::expects(Nanos vm_end) const {
  const os::Deadline& deadline = request_.deadline;
  if (deadline.length() > kAges) {
    return vm_end == kForever || is_within(vm_end, os::now(deadline.clock) + kAges / 2, kAges);
  }
  const Nanos lag = vm_end - saturating_add(deadline.start, plan_.in_vm);
  return lag == 0ns || (lag > 0ns && lag <= os::now(deadline.clock) - deadline.start);
}

End Wait::run_in_vm(Blocker& blocker, Nanos vm_end) {
  if (!stages_) return block_as_stock(blocker, vm_end);
  // So that the VM sees the whole of its own wait.
  if (plan_.spins_in_vm && !plan_.leaves_early) {
    stages_->move_deadline(std::max(stages_->deadline(), vm_end));
  }
  const End end = block(blocker);
  if (end != End::kTimedOut || spins_outside_vm()) return end;
  if (request_.length() >= kLongEnoughToGoCold) os::warm_up_return_path();
  const End last = spin(blocker);
  if (plan_.leaves_early) left_vm_wait_at_ = os::now();
  return last;
}

End Wait::block(Blocker& blocker) {
  if (plan_.successor != nullptr && stages_->blocks() == 0) {
    if (const End end = stages_->block_until_well_ahead(blocker); end != End::kTimedOut) return end;
    Doorbell::alert(plan_.successor);
  }
  return stages_->block(blocker);
}

End Wait::spin(Blocker& blocker) {
  // To read this clock is a system call, for which there is time only now.
  if (plan_.is_measured && stages_->blocks() > 0) outcome_.cpu = cpu_used();
  return stages_->finish(blocker);
}

// A wait too short to block has warm caches, and an unpark can only end a spin that is inside.
bool Wait::spins_outside_vm() const {
  return stages_ && !plan_.spins_in_vm && stages_->blocks() > 0;
}

End Wait::run(Blocker& blocker) {
  enter(Stage::kOutside);
  const End end = hand_off_or(blocker, nullptr, [&] {
    return stages_ ? run_outside(blocker) : block_as_stock(blocker, request_.deadline.end);
  });
  enter(Stage::kOver);
  return note(end);
}

End Wait::finish(Doorbell& bell) {
  enter(Stage::kOutside);
  ThreadBlocker blocker(request_.deadline.clock, plan_.grade, waiter_.known_slack, bell);
  const End end = run_outside(blocker);
  enter(end == End::kWoken ? Stage::kUnfinished : Stage::kOver);
  return note(end);
}

End Wait::run_outside(Blocker& blocker) {
  if (const End end = block(blocker); end != End::kTimedOut) return end;
  if (request_.length() >= kLongEnoughToGoCold) os::warm_up_return_path();
  return spin(blocker);
}

Nanos Wait::left() const { return std::clamp(request_.deadline.left(), 0ns, kept_back()); }

policy::WakeDelays::Row& Wait::delays() const {
  return engine().wake_delays(request_.kind).for_wait(request_.length());
}

Nanos Wait::cpu_used() const { return os::now(os::Clock::kThreadCpu) - cpu_at_start_; }

void Wait::enter(Stage next) {
  assert(may_follow(stage_, next));
  stage_ = next;
}

End Wait::note(End end) {
  // A wall clock may stand still or be out of range, and that concerns only this wait.
  if (end == End::kFailed && request_.deadline.clock == os::Clock::kMonotonic) engine().give_up();
  return outcome_.end = end;
}

}  // namespace hotprims::wait
