#pragma once

#include "tools/live/process.hpp"

namespace hotprims::live {

// SIGQUIT asks a JVM to start its attach listener. It kills one that does not catch it, and one
// that will start no listener prints a thread dump on the program's standard output. So this fails
// unless all that can be seen from outside says that the signal is safe. It gives a JVM that is
// still starting a few seconds.
Result<void> check_ready_for_signal(const Process& process);

}  // namespace hotprims::live
