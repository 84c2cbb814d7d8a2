#pragma once

#include <cstdint>

#include "prims/base/time.hpp"

namespace hotprims::policy {

// One thread's yields under the option yield=fast. While real yields keep finding nobody else to
// run, most are skipped. `Machine` gives now(), yield() and context_switches().
template <typename Machine>
class FastYield {
 public:
  // A thread that becomes runnable on this core waits this much longer, at most.
  static constexpr Nanos kSkipFor = 5us;

  // How long yields stay real after they have ended in a wait.
  static constexpr Nanos kBackOffRemembered = 250ms;

  void yield(Machine& machine) {
    yielded_since_wait_ = true;
    if (untimed_yields_ > 0) {
      --untimed_yields_;
      return machine.yield();
    }
    const Nanos start = machine.now();
    if (start < skip_until_) return;
    if (start < real_until_) return machine.yield();

    if (++timed_yields_ % kMeasureEvery == 1) return measure_lonely_yield(machine);
    machine.yield();
    const Nanos end = machine.now();
    // Another thread's turn takes at least two context switches and a system call of its own.
    if (end - start >= 2 * lonely_yield_) {
      lonely_in_a_row_ = 0;
      untimed_yields_ = kUntimedWhenShared;
    } else if (extend_lonely_run(machine)) {
      skip_until_ = end + kSkipFor;
    }
  }

  // The thread is about to sleep, park or wait. If it has yielded first, it may be counting yields
  // as a back-off, and cheap ones would send it to that wait long before its work arrives.
  void before_wait(Machine& machine) {
    if (!yielded_since_wait_) return;
    yielded_since_wait_ = false;
    skip_until_ = {};
    lonely_in_a_row_ = 0;
    real_until_ = machine.now() + kBackOffRemembered;
  }

 private:
  static constexpr std::uint64_t kMeasureEvery = 256;

  // The scheduler may pick the yielder again though others are runnable, but not many times over.
  static constexpr std::uint64_t kLonelyBeforeSkipping = 24;

  // On a shared core, even reading the clock would make us slower than stock.
  static constexpr int kUntimedWhenShared = 7;

  // True once the run is long enough to start skipping. Times can mislead, if the one lonely yield
  // that we measured was a slow one, so the kernel must agree that nobody else ran.
  bool extend_lonely_run(Machine& machine) {
    if (++lonely_in_a_row_ == kLonelyBeforeSkipping / 2) {
      switches_in_mid_run_ = machine.context_switches();
    } else if (lonely_in_a_row_ == kLonelyBeforeSkipping &&
               machine.context_switches() != switches_in_mid_run_) {
      lonely_in_a_row_ = 0;
      lonely_yield_ = 0ns;
    }
    return lonely_in_a_row_ >= kLonelyBeforeSkipping;
  }

  void measure_lonely_yield(Machine& machine) {
    const auto switches = machine.context_switches();
    const Nanos start = machine.now();
    machine.yield();
    const Nanos took = machine.now() - start;
    if (machine.context_switches() != switches) return;
    if (lonely_yield_ == 0ns || took < lonely_yield_) lonely_yield_ = took;
  }

  Nanos lonely_yield_{};  // the cost of a yield that switches to nobody; zero until one is seen
  Nanos skip_until_{};
  Nanos real_until_{};
  std::uint64_t timed_yields_ = 0;
  std::int64_t switches_in_mid_run_ = 0;
  int untimed_yields_ = 0;
  std::uint64_t lonely_in_a_row_ = 0;
  bool yielded_since_wait_ = false;
};

}  // namespace hotprims::policy
