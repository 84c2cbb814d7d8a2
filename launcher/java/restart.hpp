#pragma once

#include "launcher/jdk/jdk.hpp"
#include "prims/base/result.hpp"
#include "prims/base/time.hpp"

// A JNI library may need one of the JDK's own, such as libjawt.so, and have no path to it. Under
// `java` the dynamic loader finds it by that program's RPATH. We cannot have one for a JDK that we
// choose at run time, and the loader reads LD_LIBRARY_PATH only when a program starts. So the
// launcher starts itself again with the JDK's folders in it, and then puts the user's value back.
namespace hotprims::launcher {

struct Start {
  Jdk jdk;
  Nanos time;  // when the first process began
  bool has_restarted;
};

// Chooses the JDK and replaces the process. It returns in the new one, with the environment as the
// user gave it, or in the old one if that cannot be replaced.
//
// Call it before any library's constructor has run. A preloaded library, such as the injector of a
// monitoring agent, then runs its constructor once, in a process named java.
Result<Start> restart_with_jdk(char** argv);

}  // namespace hotprims::launcher
