#pragma once

#include "prims/base/result.hpp"
#include "prims/vm/host.hpp"

namespace hotprims::native {

// Has the tables for ThreadMXBean and the Flight Recorder bound when a program first uses either.
// Binding them at start-up would load classes that most programs never need.
Result<void> bind_monitoring_when_used(const vm::Host& host);

}  // namespace hotprims::native
