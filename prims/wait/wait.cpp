#include "prims/wait/wait.hpp"

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <utility>

#include "prims/os/scheduler.hpp"
#include "prims/wait/engine.hpp"

namespace hotprims::wait {
namespace {

using policy::Grade;
using Stage = Wait::Stage;

// A thread can be made a real-time one at any time, and to ask is a system call.
constexpr std::uint32_t kSchedulerAskedEvery = 32;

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
      return from != Stage::kUnfinished && from != Stage::kOver;
  }
  return false;
}

}  // namespace

Wait::Wait(const policy::Request& request, Caller& caller)
    : request_(request),
      config_(engine().config()),
      waiter_(Waiter::current()),
      plan_(make_plan(caller)) {
  if (plan_.wants_load) engine().load_watcher().ask();
  if (plan_.is_measured) cpu_at_start_ = os::now(os::Clock::kThreadCpu);
  if (plan_.grade == Grade::kStock) return;
  assert(plan_.in_vm <= request_.length() && plan_.in_vm % request_.unit == 0ns);
  stages_.emplace(saturating_add(request_.deadline.end - plan_.last_moment, plan_.overshoot),
                  engine().wake_delays().for_wait(request_.length()), plan_.max_spin, plan_.margin);
}

policy::Plan Wait::make_plan(Caller& caller) {
  if (config_.has_fast_yield) {
    RealMachine machine;
    waiter_.fast_yield.before_wait(machine);
  }
  const os::Deadline& deadline = request_.deadline;
  policy::Circumstances circumstances{.now = deadline.start,
                                      .has_given_up = engine().has_given_up()};
  if (deadline.is_timed()) {
    if (deadline.clock != os::Clock::kMonotonic) circumstances.now = os::now();
    const bool wants_name = config_.keeps_accounts && waiter_.account().is_name_due();
    if (wants_name || !config_.thread_patterns.empty()) {
      const Caller::Name name = caller.name();
      circumstances.is_selected = config_.selects(name.data());
      if (wants_name) waiter_.account().rename(name.data());
      if (config_.keeps_accounts) engine().ledger().note_matches(config_, name.data());
    }
    if (circumstances.is_selected && waiter_.habits.timed_waits % kSchedulerAskedEvery == 0) {
      waiter_.habits.is_real_time = os::is_real_time();
    }
  }
  return engine().policy().plan(request_, config_, waiter_.habits, circumstances);
}

Wait::~Wait() {
  assert(stage_ == Stage::kPlanned || stage_ == Stage::kUnfinished || stage_ == Stage::kOver);
  if (!request_.deadline.is_timed()) return;
  const auto take_lateness = [this] {
    if (const Nanos left = request_.deadline.left(); left <= 0ns) outcome_.lateness = -left;
  };

  if (stages_) {
    outcome_.blocks = stages_->blocks();
    outcome_.spun = stages_->spun();
  } else if (plan_.is_measured) {
    take_lateness();
    if (outcome_.lateness) outcome_.end = End::kTimedOut;
  }
  const bool has_blocked = outcome_.end == End::kTimedOut && (!stages_ || outcome_.blocks > 0);
  if (plan_.is_measured && has_blocked && !outcome_.cpu) {
    outcome_.cpu = os::now(os::Clock::kThreadCpu) - cpu_at_start_ - outcome_.spun;
  }
  const Nanos price = engine().policy().learn(request_, plan_, outcome_, waiter_.habits);

  if (stages_ && outcome_.end == End::kTimedOut) spin_through_last_moment();
  if (config_.keeps_accounts) {
    take_lateness();
    waiter_.account().add(request_, plan_, outcome_, price);
  }
}

// Counting turns ends the spin even if the clock stands still.
void Wait::spin_through_last_moment() const {
  for (auto turns = plan_.last_moment.count(); turns > 0; --turns) {
    const Nanos left = request_.deadline.left();
    if (left <= 0ns || left > plan_.last_moment) return;
  }
}

Wait::Announcement::Announcement(Wait& wait) : wait_(wait), outer_(wait.waiter_.announced) {
  wait_.waiter_.announced = wait_.stages_ ? &wait_ : nullptr;
  if (wait_.stages_) wait_.enter(Stage::kAnnounced);
}

Wait::Announcement::~Announcement() {
  wait_.waiter_.announced = outer_;
  wait_.come_back_from_vm();
}

void Wait::come_back_from_vm() {
  if (stage_ == Stage::kPlanned || stage_ == Stage::kAnnounced) enter(Stage::kOver);
  if (!stages_ || stage_ != Stage::kOver || kept_back() == 0ns) return;

  // The VM has slept for what it was asked, in some way of its own. The rest is still to do.
  if (outcome_.end == End::kTimedOut) return;
  if (const Nanos rest = left(); rest > 0ns) {
    stages_->move_deadline(os::now(request_.deadline.clock) + rest);
    enter(Stage::kUnfinished);
  }
}

std::optional<int> Wait::take_over(const HeldCondition& held, Nanos vm_end) {
  Waiter* const waiter = Waiter::existing();
  if (waiter == nullptr || waiter->announced == nullptr || !waiter->announced->expects(vm_end)) {
    return std::nullopt;
  }
  Wait& wait = *std::exchange(waiter->announced, nullptr);

  // A waker takes the mutex before it signals, and we hold it, so the bell is up in time.
  Doorbell bell(held.condition);
  if (!bell.is_hung()) return std::nullopt;
  wait.enter(Stage::kInVm);
  End end{};
  {
    ThreadBlocker blocker(wait.request_.deadline.clock, wait.plan_.grade, waiter->known_slack, bell,
                          &held);
    end = wait.run_in_vm(blocker, vm_end);
  }
  // The mutex is held again, so no signal can come unseen from here on.
  if (bell.has_rung()) end = End::kWoken;
  const bool spins_outside = !wait.plan_.spins_in_vm && wait.stages_->blocks() > 0;
  wait.enter(wait.note(end) == End::kTimedOut && spins_outside ? Stage::kUnfinished : Stage::kOver);

  if (end == End::kFailed) return std::nullopt;
  // After a step of the clock the VM sees a timeout, as it would have without us.
  return end == End::kWoken ? 0 : ETIMEDOUT;
}

// The VM read its clock some time between our start and now. This tells our wait from those that
// the VM makes for itself on the way, and proves that the condition runs on our clock.
bool Wait::expects(Nanos vm_end) const {
  const os::Deadline& deadline = request_.deadline;
  const Nanos lag = vm_end - saturating_add(deadline.start, plan_.in_vm);
  return lag == 0ns || (lag > 0ns && lag <= os::now(deadline.clock) - deadline.start);
}

End Wait::run_in_vm(Blocker& blocker, Nanos vm_end) {
  if (plan_.spins_in_vm) {
    // So that the VM sees the whole of its own wait.
    stages_->move_deadline(std::max(stages_->deadline(), vm_end));
    return stages_->finish(blocker);
  }
  const End end = stages_->block(blocker);
  // A wait too short to block has warm caches, and an unpark can only end a spin that is in here.
  return end == End::kTimedOut && stages_->blocks() == 0 ? stages_->finish(blocker) : end;
}

End Wait::finish(Doorbell& bell) {
  enter(Stage::kOutside);
  ThreadBlocker blocker(request_.deadline.clock, plan_.grade, waiter_.known_slack, bell);
  End end = End::kTimedOut;
  if (plan_.is_measured) {
    // To read this clock is a system call, for which there is time only before the spin.
    end = stages_->block(blocker);
    outcome_.cpu = os::now(os::Clock::kThreadCpu) - cpu_at_start_ - stages_->spun();
  }
  if (end == End::kTimedOut) end = stages_->finish(blocker);
  enter(end == End::kWoken ? Stage::kUnfinished : Stage::kOver);
  return note(end);
}

Nanos Wait::left() const { return std::clamp(request_.deadline.left(), 0ns, kept_back()); }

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
