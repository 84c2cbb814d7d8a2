#pragma once

#include <atomic>

#include "prims/os/futex.hpp"
#include "prims/policy/budget.hpp"

namespace hotprims::wait {

// A thread that reads the load for the budget, so that no waiting thread need touch a file. It runs
// only when asked, so a process that spends nothing never wakes it.
class LoadWatcher {
 public:
  // Does nothing if it has started. If the system refuses a thread, the load is soon overdue.
  void start(policy::Budget& budget);

  // Asks for a reading, and does not wait for it.
  void ask();

  // What its readings have cost.
  [[nodiscard]] Nanos cpu_time() const { return cpu_time_.load(std::memory_order_relaxed); }

 private:
  void run();

  std::atomic<policy::Budget*> budget_{nullptr};
  os::FutexWord is_asked_{0};
  std::atomic<Nanos> cpu_time_{};
};

}  // namespace hotprims::wait
