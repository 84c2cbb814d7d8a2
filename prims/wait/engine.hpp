#pragma once

#include <cstdint>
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

enum class Grade {
  kStock,  // the VM's own wait
  kPlain,  // one block without timer slack, and no spin: late by the wake-up alone
  kPrecise,
};

// The best that the budget allows for the calling thread's next wait.
Grade admit(const Deadline& deadline);

// Running totals of the calling thread.
struct Spending {
  Nanos spun{};
  std::int64_t refusals = 0;  // to be precise
};
Spending spending();

// One precise or plain wait by the calling thread. Its stages end a moment before the deadline, so
// that the caller can tidy up in that time and not after it. The wait is whole only once it is
// closed.
class PreciseWait {
 public:
  explicit PreciseWait(const Deadline& deadline, Grade grade = Grade::kPrecise);
  ~PreciseWait() { close(); }
  PreciseWait(const PreciseWait&) = delete;
  PreciseWait& operator=(const PreciseWait&) = delete;

  // As in StagedWait. Either ends early if `bell` rings. See ThreadBlocker for `held`.
  End block(Doorbell& bell, const HeldCondition* held = nullptr);
  End finish(Doorbell& bell, const HeldCondition* held = nullptr);

  // Books the cost, and if the stages timed out, spins through the last moment.
  void close();

  // Has the wait last until `end`, if that is later than its deadline.
  void extend_to(Nanos end) { stages_.extend_to(end); }

  [[nodiscard]] const Deadline& deadline() const { return deadline_; }
  [[nodiscard]] bool is_plain() const { return is_plain_; }
  [[nodiscard]] bool has_blocked() const { return stages_.cost().blocks > 0; }

 private:
  End note(End end);

  Deadline deadline_;
  bool is_plain_;
  StagedWait stages_;
  End end_ = End::kWoken;
  bool is_closed_ = false;
};

}  // namespace hotprims::wait
