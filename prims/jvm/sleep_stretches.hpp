#pragma once

#include "prims/jvm/host_thread.hpp"
#include "prims/vm/java_error.hpp"
#include "prims/wait/wait.hpp"

namespace hotprims::prims {

// The wait of a sleep that is partly outside the VM. It counts as one wait, and is never early. It
// gives kWoken only for an interrupt, which it has taken. One that finds the thread inside the VM
// is thrown there.
vm::JavaResult<wait::End> sleep_through(HostThread& self, wait::Wait& wait);

}  // namespace hotprims::prims
