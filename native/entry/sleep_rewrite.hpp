#pragma once

#include "prims/base/result.hpp"
#include "prims/vm/host.hpp"

namespace hotprims::native {

// Has Thread.sleep(long, int) redefined to pass its nanoseconds on, as soon as JVMTI allows. That
// is at the first class look-up of a live VM, before main and before any Java agent's premain.
Result<void> rewrite_sleep_before_main(const vm::Host& host);

void warn_if_sleep_still_rounds(const Result<void>& rewrite);

}  // namespace hotprims::native
