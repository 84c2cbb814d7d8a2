#include "prims/thread/yield.hpp"

#include "prims/os/clock.hpp"
#include "prims/os/scheduler.hpp"
#include "prims/thread/settings.hpp"
#include "prims/wait/fast_yield.hpp"

namespace hotprims::prims {
namespace {

struct RealMachine {
  static Nanos now() { return os::now(); }
  static void yield() { os::yield(); }
  static std::int64_t context_switches() { return os::context_switches(); }
};

constinit thread_local wait::FastYield<RealMachine> fast_yield;

}  // namespace

void yield() {
  RealMachine machine;
  if (yield_is_fast()) {
    fast_yield.yield(machine);
  } else {
    os::yield();
  }
}

void note_wait_for_yield() {
  RealMachine machine;
  if (yield_is_fast()) fast_yield.before_wait(machine);
}

}  // namespace hotprims::prims
