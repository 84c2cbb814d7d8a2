#pragma once

#include <cstdint>
#include <optional>

#include "prims/base/time.hpp"
#include "prims/os/futex.hpp"
#include "prims/policy/plan.hpp"

namespace hotprims::wait {

// How one thread ends another's wait. The waiter hangs a doorbell at an address that both know. The
// waker rings the address, and need not know whether anybody is there. Neither takes a lock.
//
// No wake-up is lost if the waiter hangs its bell and then checks its condition, and the waker sets
// the condition and then rings. Both steps are fenced, so the condition may be a plain word, as the
// VM's interrupt flag is. A ring with no bell there is not remembered.
class Doorbell {
 public:
  // When and where the bell was rung.
  struct Ring {
    Nanos ago;
    bool is_from_that_core;
  };

  // What a ring has found.
  struct Answer {
    bool is_enough = false;  // It has reached a waiter that needs nothing more to wake.
    policy::Woken woken;
  };

  // `address` must be a multiple of four. `awaits_future` is only passed on to the waker.
  explicit Doorbell(const void* address, bool awaits_future = false);
  ~Doorbell();
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;

  // Rings one bell at `address`. With none there it reads one cache line.
  static Answer ring(const void* address, bool is_by_timer = false);
  static void ring_all(const void* address);

  // Wakes a waiter that is blocked on its bell, and does not ring: a ring is about to come.
  static void alert(const void* address);

  // With many thousands of bells up, one may find no place. It can then be waited on, but not rung.
  [[nodiscard]] bool is_hung() const { return word_ != &unhung_; }

  [[nodiscard]] bool has_rung() const { return (word_->load() & kStateBits) == kRung; }

  [[nodiscard]] bool was_rung_by_timer() const {
    return has_rung() && (word_->load() & kByTimer) != 0;
  }

  // After wait_for(): whether that ended by an alert, and the waiter can spin without keeping the
  // other thread off its core.
  [[nodiscard]] bool is_alerted_from_another_core() const;

  // The waiter is about to block on something else, which its waker must see to as well.
  void note_block_elsewhere();

  // A ring leaves them only for a waiter that was blocked, here or elsewhere.
  [[nodiscard]] std::optional<Ring> details(Nanos now, int core) const;

  // Blocks until the bell rings, for `timeout` at most, or less.
  [[nodiscard]] os::FutexEnd wait_for(Nanos timeout, os::Clock clock);

 private:
  // A bell is one word in a table that lives for ever, with its state below its address. So a late
  // ring can touch neither freed memory nor the bell of another address. Once it is rung, the
  // details take the place of the address.
  //
  //   kQuiet -> kElsewhere -> kBlocked -> kRung, where any step may be left out
  //   kBlocked -> kQuiet, by an alert
  enum State : std::uint64_t { kQuiet, kElsewhere, kBlocked, kRung };
  static constexpr std::uint64_t kStateBits = 3;
  static constexpr std::uint64_t kByTimer = 4;  // one of the details

  // Empty if that was no silent bell of this address.
  static std::optional<Answer> ring(os::FutexWord& word, std::uint64_t address, bool is_by_timer);

  std::uint64_t address_;  // and whether it awaits a future
  os::FutexWord unhung_;
  os::FutexWord* word_ = &unhung_;
};

}  // namespace hotprims::wait
