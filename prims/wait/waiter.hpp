#pragma once

#include <pthread.h>

#include <cstdint>
#include <optional>

#include "prims/ledger/account.hpp"
#include "prims/os/clock.hpp"
#include "prims/os/scheduler.hpp"
#include "prims/policy/fast_yield.hpp"
#include "prims/policy/policy.hpp"
#include "prims/wait/doorbell.hpp"
#include "prims/wait/switch.hpp"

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
// It hangs on a pthread key. A thread_local would be faster by a nanosecond or two, but only in the
// loader's static TLS, of which all late libraries share under 2 KB, and of which musl has none.
class Waiter {
 public:
  // Call it before all else. Later calls do nothing. False if the process has no key left.
  static bool make_key();

  static Waiter& current() {
    Waiter* const own = existing();
    return own != nullptr ? *own : create();
  }

  // Null for a thread that has never waited through us, such as the VM's own.
  static Waiter* existing() { return static_cast<Waiter*>(pthread_getspecific(key)); }

  // Whether the policy has no use for a wait of this length, as it had none for the last. That is
  // then no Wait.
  static bool is_refused_as_before(Nanos length) {
    Waiter* const own = existing();
    if (own == nullptr || own->must_show_every_wait) return false;
    return length == kForever ? own->skips_hand_off() : own->habits.standing_refusal.covers(length);
  }

  bool skips_hand_off() { return !must_show_every_wait && habits.hand_offs.skips_wait(); }

  // Rings the bell at `address` for the calling thread, which may then wait for an answer.
  // `otherwise` is called unless that is enough, and gives the result.
  template <typename Signal>
  static int wake(const void* address, Signal otherwise) {
    const auto now = [] { return os::now(); };
    Waiter* const own = is_off() ? nullptr : existing();
    const bool is_by_timer = own != nullptr && own->habits.succession.note_signal(address, now);
    const Nanos start = own != nullptr && own->habits.hand_offs.wants_signal_time() ? now() : 0ns;
    const Doorbell::Answer answer = Doorbell::ring(address, is_by_timer);
    const int status = answer.is_enough ? 0 : otherwise();
    if (own == nullptr) return status;
    if (is_by_timer && !answer.is_enough) own->habits.succession.note_deaf();
    if (start != 0ns && answer.woken.state == policy::Woken::State::kAsleep) {
      own->habits.hand_offs.note_signal_time(now() - start);
    }
    own->habits.hand_offs.note_signal_sent(answer.woken, now);
    return status;
  }

  void note_woken_by_timer() {
    habits.succession.note_woken_by_timer();
    must_show_every_wait = true;
  }

  // Opened at first use. Other threads may read it.
  ledger::Account& account() { return account_ != nullptr ? *account_ : open_account(); }

  Wait* announced = nullptr;  // the wait that the VM is on its way into
  std::optional<Nanos> known_slack;
  Nanos nanos_of_next_sleep{};  // See jvm/millis_sleep.cpp.
  bool must_show_every_wait = false;
  bool had_events = false;  // in the last select that was planned
  bool skips_next_yield = false;
  std::uint8_t precise_waits_until_asking = 0;  // whether it is a real-time thread
  policy::Habits habits;
  policy::FastYield<RealMachine> fast_yield;

 private:
  static Waiter& create();
  static void destroy(void* waiter);
  ledger::Account& open_account();

  static inline constinit pthread_key_t key{};

  ledger::Account* account_ = nullptr;
};

}  // namespace hotprims::wait
