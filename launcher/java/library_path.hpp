#pragma once

#include <optional>

#include "launcher/jdk/jdk.hpp"
#include "prims/base/time.hpp"

// A JNI library may need one of the JDK's own, such as libjawt.so, and have no path to it. Under
// `java` the dynamic loader finds it by that program's RPATH. We cannot have one for a JDK that we
// choose at run time, and the loader reads LD_LIBRARY_PATH only when a program starts. So the
// launcher starts itself again with the JDK's folders in it, and then puts the user's value back.
namespace hotprims::launcher {

// Replaces the process, which began at `start`. If that cannot be done it returns, having changed
// nothing. Call it before reading any input, since a pipe can be read only once.
void restart_with_libraries_of(const Jdk& jdk, char** argv, Nanos start);

// If this process is such a restart, gives the environment and the process their old values and
// name back, and returns when the first began.
std::optional<Nanos> resume_after_restart();

}  // namespace hotprims::launcher
