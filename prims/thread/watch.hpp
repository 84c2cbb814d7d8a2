#pragma once

#include "prims/base/time.hpp"
#include "prims/thread/host_thread.hpp"

// Which waits the VM's monitoring is timing. Those must spend all their time inside the VM, at the
// price of some microseconds of lateness.
namespace hotprims::prims {

enum class WaitKind { kSleep, kPark };

Watch watch_on(WaitKind kind, Nanos length);

// Contention monitoring has been turned on or off.
void set_waits_summed(bool summed);

// JFR now records waits of this kind that last `threshold` or more. kForever means none.
void set_waits_recorded(WaitKind kind, Nanos threshold);

}  // namespace hotprims::prims
