#include "prims/wait/engine.hpp"

#include <atomic>
#include <new>
#include <type_traits>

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
      stages_(deadline.end, engine.delays.for_wait(deadline.length()), engine.settings.max_spin) {}

PreciseWait::~PreciseWait() {
  const WaitCost& cost = stages_.cost();
  thread_spending.spun += cost.spun;
  const bool cost_as_on_stock = end_ == End::kWoken && cost.blocks <= 1 && cost.spun == 0ns;
  if (cost_as_on_stock || !engine.settings.budgeted) return;
  thread_budget.charge(deadline_.length(), cost, budget_time(deadline_),
                       engine.settings.fixed_cores.value_or(ThreadBudget::kDefaultCores));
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
