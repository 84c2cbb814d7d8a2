#pragma once

#include "prims/base/result.hpp"
#include "prims/vm/host.hpp"

namespace hotprims::native {

// Has the tables for ThreadMXBean, the Flight Recorder and selectors bound when a program first
// uses each. Binding them at start-up would load what most programs never need.
Result<void> bind_late_tables_when_used(const vm::Host& host);

// In a VM that was running before we came, binds those that the program has used already.
void bind_late_tables_in_use(JNIEnv* env, const vm::Host& host);

}  // namespace hotprims::native
