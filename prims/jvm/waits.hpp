#pragma once

#include "prims/jvm/host_thread.hpp"
#include "prims/jvm/timeouts.hpp"
#include "prims/vm/java_error.hpp"

// The entry points that wait or that end a wait, under HotSpot's names for them.
namespace hotprims::prims {

inline constexpr vm::JavaError kNegativeTimeout{"java/lang/IllegalArgumentException",
                                                "timeout value is negative"};
inline constexpr vm::JavaError kSleepInterrupted{"java/lang/InterruptedException",
                                                 "sleep interrupted"};

vm::JavaResult<void> JVM_Sleep(HostThread& self, const SleepTime& time);
void Unsafe_Park(HostThread& self, const ParkTime& time);
void JVM_MonitorWait(HostThread& self, const WaitTime& time);
void JVM_Interrupt(HostThread& target);

// Makes a sleeping thread look at its interrupt flag, which something else has set.
void wake(HostThread& target);

}  // namespace hotprims::prims
