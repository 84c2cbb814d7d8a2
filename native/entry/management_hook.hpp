#pragma once

#include "prims/base/result.hpp"
#include "prims/vm/host.hpp"

namespace hotprims::native {

// Has the table for sun.management.ThreadImpl bound when a program first turns on contention
// monitoring. Binding it at start-up would load classes that most programs never use.
Result<void> bind_management_when_used(const vm::Host& host);

}  // namespace hotprims::native
