#pragma once

#include "prims/base/time.hpp"
#include "prims/policy/plan.hpp"

// Which waits the VM's monitoring is timing. Those must spend all their time inside the VM, at the
// price of some microseconds of lateness.
namespace hotprims::observe {

// For a park, an Object.wait, and a sleep on the releases where the VM makes its JFR event.
policy::Watch watch_on(policy::Kind kind, Nanos length);

// Where only contention monitoring can be watching.
policy::Watch watch_of_sums();

// Contention monitoring has been turned on or off.
void set_waits_summed(bool summed);

// JFR now records waits of this kind that last `threshold` or more. kForever means none.
void set_waits_recorded(policy::Kind kind, Nanos threshold);

}  // namespace hotprims::observe
