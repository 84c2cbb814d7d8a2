#pragma once

#include <atomic>

#include "prims/ledger/ledger.hpp"
#include "prims/policy/config.hpp"
#include "prims/policy/policy.hpp"
#include "prims/policy/wake_delay.hpp"
#include "prims/wait/load_watcher.hpp"

namespace hotprims::wait {

// All that the waits of a process share. It is never destroyed, since daemon threads are still
// waiting while the process exits.
class Engine {
 public:
  // Call it before the first wait, and again at any time, from one thread at a time. A wait that is
  // under way keeps its plan.
  void configure(policy::Config config);

  [[nodiscard]] const policy::Config& config() const {
    return options_.load(std::memory_order_acquire)->config;
  }

  // The kernel would not block for us, or the clock does not run. That would happen again in every
  // wait, so all are the VM's own until the next configure().
  void give_up() { has_given_up_.store(true, std::memory_order_relaxed); }
  [[nodiscard]] bool has_given_up() const { return has_given_up_.load(std::memory_order_relaxed); }

  policy::Policy& policy() { return policy_; }
  policy::WakeDelays& wake_delays(policy::Kind kind) {
    return kind == policy::Kind::kSelect ? select_delays_ : wake_delays_;
  }
  LoadWatcher& load_watcher() { return load_watcher_; }
  ledger::Ledger& ledger() { return *ledger_; }

 private:
  // Replaced options are kept, since nobody can tell when the last thread has done reading them.
  // They are used again, so to switch back and forth takes no memory.
  struct Options {
    policy::Config config;
    const Options* older;
  };

  std::atomic<const Options*> options_{nullptr};
  const Options* newest_ = nullptr;
  std::atomic<bool> has_given_up_{false};
  ledger::Ledger* ledger_ = nullptr;
  LoadWatcher load_watcher_;
  policy::Policy policy_;
  policy::WakeDelays wake_delays_{};
  policy::WakeDelays select_delays_{};  // Its last block is short, whatever its length.
};

// The process's.
Engine& engine();

}  // namespace hotprims::wait
