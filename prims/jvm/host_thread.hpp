#pragma once

#include <cstdint>

#include "prims/base/time.hpp"
#include "prims/jvm/timeouts.hpp"
#include "prims/vm/java_error.hpp"
#include "prims/wait/wait.hpp"

namespace hotprims::prims {

// What a thread looks like from outside.
struct ThreadState {
  std::int32_t status;  // JVMTI's state bits, behind Thread.getState()
  int os_state;         // HotSpot's hint, behind jstack's header line

  bool operator==(const ThreadState&) const = default;
};

inline constexpr ThreadState kRunnable{.status = 5, .os_state = 2};
inline constexpr ThreadState kSleeping{.status = 225, .os_state = 4};  // "waiting on condition"
inline constexpr ThreadState kParkedTimed{.status = 673, .os_state = 4};

// A Java thread, as the VM lends it to the contracts in waits.hpp. It is all that they know of the
// VM, so their tests need none.
class HostThread : public wait::Caller {
 public:
  // The same for all HostThreads of one live thread.
  virtual const void* address() = 0;

  // Sets the interrupt flag, and wakes the thread from the VM's own waits.
  virtual void interrupt_in_vm() = 0;

  // The rest is for the calling thread only.

  // Reads and clears the interrupt flag.
  virtual bool take_interrupt() = 0;

  virtual ThreadState state() = 0;
  virtual void set_state(ThreadState state) = 0;

  // The VM's own sleep, in its own unit. It counts one wait, shows the thread asleep and restores
  // its state, ends on an interrupt from any source, and yields if `ticks` is zero.
  virtual vm::JavaResult<void> sleep_in_vm(std::int64_t ticks) = 0;

  // The VM's own park and Object.wait. On JDK 25 the second also returns when it unmounts a virtual
  // thread, and after that no method of this class may be called.
  virtual void park_in_vm(const ParkTime& time) = 0;
  virtual void monitor_wait_in_vm(const WaitTime& time) = 0;

  // For a sleep that the VM takes no part in: what ThreadMXBean reports as count and as time.
  virtual vm::JavaResult<void> count_wait() = 0;
  virtual void add_waited_time(Nanos time) = 0;

  // Finishes a wait outside the VM, with the thread shown as blocked and not as in native code.
  virtual wait::End finish(wait::Wait& wait, wait::Doorbell& bell) = 0;

 protected:
  ~HostThread() = default;
};

}  // namespace hotprims::prims
