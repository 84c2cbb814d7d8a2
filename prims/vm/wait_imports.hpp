#pragma once

#include "prims/base/result.hpp"
#include "prims/os/shared_library.hpp"

namespace hotprims::vm {

// Leads libjvm's calls to pthread_cond_timedwait, pthread_cond_signal and sched_yield through us.
// They behave as before, except within a wait::Takeover or a SkipYield.
Result<void> redirect_wait_imports(const os::SharedLibrary& libjvm);

// Within its scope, the VM's next sched_yield on this thread does nothing. The VM's sleep(0) then
// only counts a wait, and does not give the core away for a whole time slice.
class SkipYield {
 public:
  SkipYield();
  ~SkipYield();
  SkipYield(const SkipYield&) = delete;
  SkipYield& operator=(const SkipYield&) = delete;
};

}  // namespace hotprims::vm
