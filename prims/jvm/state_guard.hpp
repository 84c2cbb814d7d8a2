#pragma once

#include "prims/jvm/host_thread.hpp"

namespace hotprims::prims {

// Shows the calling thread in another state, and restores the old one on every way out of the
// scope. HotSpot's counterpart is JavaThreadSleepState.
class StateGuard {
 public:
  StateGuard(HostThread& self, ThreadState state) : self_(self), saved_(self.state()) {
    self_.set_state(state);
  }
  ~StateGuard() { self_.set_state(saved_); }
  StateGuard(const StateGuard&) = delete;
  StateGuard& operator=(const StateGuard&) = delete;

 private:
  HostThread& self_;
  ThreadState saved_;
};

}  // namespace hotprims::prims
