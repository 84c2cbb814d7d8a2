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
  if (engine.has_failed.load(std::memory_order_relaxed)) return false;
  return !engine.settings.budgeted ||
         thread_budget.admit(deadline.length(), budget_time(deadline), engine.budget);
}

End wait_until(const Deadline& deadline, Doorbell& bell, const HeldCondition* held) {
  ThreadBlocker blocker(deadline.clock, bell, held);
  const WaitReport report =
      staged_wait(blocker, deadline.end, engine.delays, engine.settings.max_spin);

  if (engine.settings.budgeted) {
    thread_budget.charge(deadline.length(), report, budget_time(deadline),
                         engine.settings.fixed_cores.value_or(ThreadBudget::kDefaultCores));
  }
  // The wall clock may just have been set back. Anything else would fail again in every wait.
  if (report.end == End::kFailed && deadline.clock == os::Clock::kMonotonic) {
    engine.has_failed = true;
  }
  return report.end;
}

}  // namespace hotprims::wait
