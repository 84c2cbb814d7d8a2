#include "prims/vm/wait_imports.hpp"

#include <sched.h>

#include <utility>

#include "prims/os/import_slot.hpp"
#include "prims/wait/takeover.hpp"

namespace hotprims::vm {
namespace {

constinit thread_local bool skip_yield = false;
int (*next_yield)() = &sched_yield;

int yield_unless_skipped() { return std::exchange(skip_yield, false) ? 0 : next_yield(); }

}  // namespace

Result<void> redirect_wait_imports(const os::SharedLibrary& libjvm) {
  using wait::Takeover;
  BOOST_OUTCOME_TRYV(os::redirect_calls(libjvm, "sched_yield", &yield_unless_skipped, next_yield));
  BOOST_OUTCOME_TRYV(
      os::redirect_calls(libjvm, "pthread_cond_signal", &Takeover::signal, Takeover::next_signal));
  return os::redirect_calls(libjvm, "pthread_cond_timedwait", &Takeover::timedwait,
                            Takeover::next_timedwait);
}

SkipYield::SkipYield() { skip_yield = true; }

SkipYield::~SkipYield() { skip_yield = false; }

}  // namespace hotprims::vm
