#pragma once

#include "prims/base/time.hpp"
#include "prims/wait/process_budget.hpp"
#include "prims/wait/staged_wait.hpp"

namespace hotprims::wait {

// Decides, wait by wait, whether one thread gets precision or the VM's own wait.
class ThreadBudget {
 public:
  // The share of a core that one thread may spend on precision by default.
  static constexpr double kDefaultCores = 0.25;

  // A wait this short is mostly a way to say "not now", and relies on ending 50 µs late.
  static constexpr Nanos kTinyWait = 10us;

  // Refuses an idle poller, a thread past its own share, and any thread once `process` is spent.
  bool admit(Nanos length, Nanos now, ProcessBudget& process);

  // For a wait that `admit` has refused: whether it may at least block without timer slack. That
  // has a fixed price, which is paid here and now.
  bool admit_plain(Nanos length, Nanos now, ProcessBudget& process);

  [[nodiscard]] bool is_in_debt(Nanos now) const { return paid_off_at_ - now > 1ms; }

  // Books what an admitted wait cost beyond a stock one. The thread's share is `cores`.
  void charge(Nanos length, const WaitCost& cost, Nanos now, double cores);

 private:
  bool is_polling(Nanos length, Nanos now);
  void owe(Nanos amount, Nanos now, double cores);

  int tiny_waits_in_a_row_ = 0;
  Nanos last_tiny_wait_{};
  Nanos paid_off_at_{};  // when the thread's share will have covered all that it has spent
  Nanos credit_{};       // drawn from the process and not yet spent
};

}  // namespace hotprims::wait
