#pragma once

#include <optional>

#include "prims/wait/deadline.hpp"
#include "prims/wait/doorbell.hpp"
#include "prims/wait/staged_wait.hpp"
#include "prims/wait/thread_blocker.hpp"

// The wait engine as the prims see it: the staged wait on the real machine, under the budget.
// It keeps its state by OS thread, so a pinned virtual thread is its carrier.
namespace hotprims::wait {

struct Settings {
  Nanos max_spin = 50us;
  bool budgeted = true;
  std::optional<double> fixed_cores;  // in place of a budget that follows the load
};

// Call while no thread waits. Forgets what the process has spent.
void configure(const Settings& settings);

// Whether the calling thread's next wait should be precise. If not, it is to be the VM's own.
bool admit(const Deadline& deadline);

// Waits for the deadline or the bell, and books the cost. See ThreadBlocker for `held`.
End wait_until(const Deadline& deadline, Doorbell& bell, const HeldCondition* held = nullptr);

}  // namespace hotprims::wait
