#include "prims/wait/engine.hpp"

#include <algorithm>
#include <atomic>
#include <new>
#include <type_traits>
#include <utility>

#include "prims/wait/process_budget.hpp"
#include "prims/wait/thread_budget.hpp"
#include "prims/wait/wake_delay.hpp"

namespace hotprims::wait {
namespace {

struct Engine {
  Settings settings;
  ProcessBudget budget{&os::sample_cpu, settings.fixed_cores};
  WakeDelays delays{};
  std::atomic<bool> has_failed{false};
};

// Daemon threads are still waiting while the process exits.
static_assert(std::is_trivially_destructible_v<Engine>);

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

}  // namespace

void configure(const Settings& settings) {
  new (&engine) Engine{settings};
  thread_budget = {};
}

bool admit(const Deadline& deadline) {
  const bool is_admitted =
      !engine.has_failed.load(std::memory_order_relaxed) &&
      (!engine.settings.budgeted ||
       thread_budget.admit(deadline.length(), budget_time(deadline), engine.budget));
  if (!is_admitted) ++thread_spending.refusals;
  return is_admitted;
}

Spending spending() { return thread_spending; }

PreciseWait::PreciseWait(const Deadline& deadline)
    : deadline_(deadline),
      stages_(deadline.end - last_moment(deadline), engine.delays.for_wait(deadline.length()),
              engine.settings.max_spin, margin_for(deadline)) {}

void PreciseWait::close() {
  if (std::exchange(is_closed_, true)) return;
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
  ThreadBlocker blocker(deadline_.clock, bell, held, has_blocked());
  return note(stages_.block(blocker));
}

End PreciseWait::finish(Doorbell& bell, const HeldCondition* held) {
  ThreadBlocker blocker(deadline_.clock, bell, held, has_blocked());
  return note(stages_.finish(blocker));
}

End PreciseWait::note(End end) {
  // The wall clock may just have been set back. Anything else would fail again in every wait.
  if (end == End::kFailed && deadline_.clock == os::Clock::kMonotonic) engine.has_failed = true;
  return end_ = end;
}

}  // namespace hotprims::wait
