#pragma once

#include "prims/jvm/host_thread.hpp"
#include "prims/vm/java_error.hpp"
#include "prims/wait/wait.hpp"

// The two stretches of a sleep that is partly outside the VM.
namespace hotprims::prims {

// The VM's part, if it has one. Either way the wait is counted. An interrupt that finds the thread
// in here is thrown by the VM.
vm::JavaResult<void> begin_sleep(HostThread& self, wait::Wait& wait);

// The rest, which is never early. It gives kWoken only for an interrupt, which it has taken.
vm::JavaResult<wait::End> finish_sleep(HostThread& self, wait::Wait& wait);

}  // namespace hotprims::prims
