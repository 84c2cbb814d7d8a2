#pragma once

#include <cstdint>
#include <optional>

#include "prims/ledger/account.hpp"
#include "prims/os/clock.hpp"
#include "prims/os/scheduler.hpp"
#include "prims/policy/fast_yield.hpp"
#include "prims/policy/policy.hpp"

namespace hotprims::wait {

class Wait;

// What policy::FastYield runs on.
struct RealMachine {
  static Nanos now() { return os::now(); }
  static void yield() { os::yield(); }
  static std::int64_t context_switches() { return os::context_switches(); }
};

// All that hotprims keeps for one thread, from its first wait until it exits. Only that thread
// touches it. It belongs to the OS thread, so a pinned virtual thread has its carrier's.
//
// It is on the heap, since a library that is loaded late has little room for thread-local data.
class Waiter {
 public:
  static Waiter& current() { return own != nullptr ? *own : create(); }

  // Null for a thread that has never waited through us, such as the VM's own.
  static Waiter* existing() { return own; }

  // Whether the policy's last refusal stands for a wait of this length too. It is then no Wait.
  static bool is_refused_as_before(Nanos length) {
    return own != nullptr && own->habits.standing_refusal.covers(length);
  }

  // Opened at first use. Other threads may read it.
  ledger::Account& account();

  Wait* announced = nullptr;  // the wait that the VM is on its way into
  std::optional<Nanos> known_slack;
  Nanos nanos_of_next_sleep{};  // See jvm/millis_sleep.cpp.
  bool skips_next_yield = false;
  std::uint8_t precise_waits_until_asking = 0;  // whether it is a real-time thread
  policy::Habits habits;
  policy::FastYield<RealMachine> fast_yield;

 private:
  static Waiter& create();
  static void destroy(void* waiter);

  static inline constinit thread_local Waiter* own = nullptr;

  ledger::Account* account_ = nullptr;
};

}  // namespace hotprims::wait
