#include "prims/jvm/jvm.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/waiter.hpp"

namespace hotprims::prims {

// One real yield, unless the user asked for yield=fast.
void JVM_Yield(JNIEnv* /*env*/, jclass /*type*/) {
  if (wait::is_off() || !wait::engine().config().has_fast_yield) return os::yield();
  wait::RealMachine machine;
  wait::Waiter::current().fast_yield.yield(machine);
}

}  // namespace hotprims::prims
