#pragma once

#include "prims/base/time.hpp"
#include "prims/os/futex.hpp"

namespace hotprims::wait {

// How one thread ends another's wait. The waiter hangs a doorbell, on its own stack, at an address
// that both know. The waker rings the address, and need not know whether anybody is there.
//
// No wake-up is lost if the waiter hangs its bell and then checks its condition, and the waker sets
// the condition and then rings. A ring with no bell there is not remembered.
class Doorbell {
 public:
  explicit Doorbell(const void* address);
  ~Doorbell();
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;

  // Rings one bell at `address`. With none there it costs one load.
  static void ring(const void* address);

  [[nodiscard]] bool has_rung() const { return state_.load() == kRung; }

  // Blocks until the bell rings, for `timeout` at most, or less. False if the kernel refused.
  [[nodiscard]] bool wait_for(Nanos timeout);

 private:
  enum : std::uint32_t { kQuiet, kBlocked, kRung };

  const void* address_;
  Doorbell* next_ = nullptr;
  os::FutexWord state_{kQuiet};
};

}  // namespace hotprims::wait
