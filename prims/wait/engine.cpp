#include "prims/wait/engine.hpp"

#include <algorithm>
#include <atomic>
#include <new>
#include <type_traits>
#include <utility>

#include "prims/wait/load_meter.hpp"
#include "prims/wait/process_budget.hpp"
#include "prims/wait/thread_budget.hpp"
#include "prims/wait/wake_delay.hpp"

namespace hotprims::wait {
namespace {

constinit LoadMeter load(&os::sample_cpu, ProcessBudget::kPeriod);

struct Engine {
  Settings settings;
  ProcessBudget budget{[](Nanos now) { return load.at(now).precise; }, settings.fixed_cores};
  ProcessBudget plain_budget{[](Nanos now) { return load.at(now).plain; }};
  WakeDelays delays{};
  std::atomic<bool> has_failed{false};
};

// Daemon threads are still waiting while the process exits.
static_assert(std::is_trivially_destructible_v<Engine> &&
              std::is_trivially_destructible_v<LoadMeter>);

constinit Engine engine{};
constinit thread_local ThreadBudget thread_budget;
constinit thread_local Spending thread_spending;

// Budgets run on the monotonic clock, whatever the wait's.
Nanos budget_time(const Deadline& deadline) {
  return deadline.clock == os::Clock::kMonotonic ? deadline.start : os::now();
}

// Tidying up takes longer after a long wait, on cold caches.
Nanos last_moment(const Deadline& deadline) {
  return std::min({deadline.length() / 1024, Nanos(1500), engine.settings.max_spin});
}

// The margin buys the tail and not the median, so it gets only what the budget has to spare.
Nanos margin_for(const Deadline& deadline) {
  const Nanos now = budget_time(deadline);
  const bool is_affordable = !engine.settings.budgeted ||
                             (!thread_budget.is_in_debt(now) && engine.budget.has_surplus(now));
  return is_affordable ? std::min<Nanos>(deadline.length() / 16, 11us) : 0ns;
}

void book(const Deadline& deadline, const WaitCost& cost, End end) {
  thread_spending.spun += cost.spun;
  const bool cost_as_on_stock = end == End::kWoken && cost.blocks <= 1 && cost.spun == 0ns;
  if (cost_as_on_stock || !engine.settings.budgeted) return;
  thread_budget.charge(deadline.length(), cost, budget_time(deadline),
                       engine.settings.fixed_cores.value_or(ThreadBudget::kDefaultCores));
}

Grade best_grade(const Deadline& deadline) {
  if (engine.has_failed.load(std::memory_order_relaxed)) return Grade::kStock;
  if (!engine.settings.budgeted) return Grade::kPrecise;
  const Nanos now = budget_time(deadline);
  if (thread_budget.admit(deadline.length(), now, engine.budget)) return Grade::kPrecise;
  // A budget that the user has fixed is all that may be spent.
  const bool may_be_plain = !engine.settings.fixed_cores &&
                            thread_budget.admit_plain(deadline.length(), now, engine.plain_budget);
  return may_be_plain ? Grade::kPlain : Grade::kStock;
}

StagedWait stages_for(const Deadline& deadline, Grade grade) {
  WakeDelays::Pair& delays = engine.delays.for_wait(deadline.length());
  if (grade == Grade::kPlain) return {deadline.end, delays, 0ns};
  return {deadline.end - last_moment(deadline), delays, engine.settings.max_spin,
          margin_for(deadline)};
}

}  // namespace

void configure(const Settings& settings) {
  new (&engine) Engine{settings};
  thread_budget = {};
}

Grade admit(const Deadline& deadline) {
  const Grade grade = best_grade(deadline);
  if (grade != Grade::kPrecise) ++thread_spending.refusals;
  return grade;
}

Spending spending() { return thread_spending; }

PreciseWait::PreciseWait(const Deadline& deadline, Grade grade)
    : deadline_(deadline),
      is_plain_(grade == Grade::kPlain),
      stages_(stages_for(deadline, grade)) {}

void PreciseWait::close() {
  if (std::exchange(is_closed_, true) || is_plain_) return;
  book(deadline_, stages_.cost(), end_);
  if (end_ != End::kTimedOut) return;
  // If more is left, the caller was woken between the stages. Counting turns ends the spin even if
  // the clock stands still.
  const Nanos moment = last_moment(deadline_);
  for (auto turns = moment.count(); turns > 0; --turns) {
    const Nanos left = deadline_.end - os::now(deadline_.clock);
    if (left <= 0ns || left > moment) return;
  }
}

End PreciseWait::block(Doorbell& bell, const HeldCondition* held) {
  ThreadBlocker blocker(deadline_.clock, bell, held, has_blocked(), is_plain_);
  return note(stages_.block(blocker));
}

End PreciseWait::finish(Doorbell& bell, const HeldCondition* held) {
  ThreadBlocker blocker(deadline_.clock, bell, held, has_blocked(), is_plain_);
  return note(stages_.finish(blocker));
}

End PreciseWait::note(End end) {
  // The wall clock may just have been set back. Anything else would fail again in every wait.
  if (end == End::kFailed && deadline_.clock == os::Clock::kMonotonic) engine.has_failed = true;
  return end_ = end;
}

}  // namespace hotprims::wait
