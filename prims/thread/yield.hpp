#pragma once

namespace hotprims::prims {

// Thread.yield: the body of JVM_Yield. One real yield, unless the user asked for yield=fast.
void yield();

// Every sleep, park and Object.wait reports here first, so that yield=fast can spot a back-off.
void note_wait_for_yield();

}  // namespace hotprims::prims
