#pragma once

#include <cstdint>

#include "prims/base/time.hpp"
#include "prims/thread/host_thread.hpp"
#include "prims/vm/java_error.hpp"

namespace hotprims::prims {

struct SleepTime {
  std::int64_t ticks;  // as Java passed them
  Nanos tick;          // the unit of the VM's own sleep: 1 ms before JDK 21, then 1 ns
  Nanos rest{};        // less than a tick more

  [[nodiscard]] Nanos total() const { return saturating_add(saturating_times(ticks, tick), rest); }
  [[nodiscard]] std::int64_t ticks_rounded_up() const { return rest > 0ns ? ticks + 1 : ticks; }
};

inline constexpr vm::JavaError kNegativeTimeout{"java/lang/IllegalArgumentException",
                                                "timeout value is negative"};
inline constexpr vm::JavaError kSleepInterrupted{"java/lang/InterruptedException",
                                                 "sleep interrupted"};

// Thread.sleep: the body of JVM_Sleep.
vm::JavaResult<void> sleep(HostThread& self, SleepTime time);

// Thread.interrupt: the body of JVM_Interrupt. It ends every stage of a sleep at once.
void interrupt(HostThread& target);

// Makes a sleeping thread look at its interrupt flag, which something else has set.
void wake(HostThread& target);

}  // namespace hotprims::prims
