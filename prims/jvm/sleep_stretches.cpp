#include "prims/jvm/sleep_stretches.hpp"

#include "prims/observe/watch.hpp"

namespace hotprims::prims {
namespace {

using wait::End;
using wait::Wait;

// A spin, or all of a sleep that is too short for the VM's unit.
End sleep_outside_vm(HostThread& self, Wait& wait) {
  while (true) {
    // The bell goes up before we read the flag, so that no interrupt falls between the two. A
    // debugger's interrupt rings no bell, and is found at the deadline.
    wait::Doorbell interrupt(self.address());
    if (self.take_interrupt()) return End::kWoken;
    const End end = self.finish(wait, interrupt);
    if (end != End::kWoken) return end;
  }
}

}  // namespace

vm::JavaResult<void> begin_sleep(HostThread& self, Wait& wait) {
  const std::int64_t ticks = wait.plan().in_vm / wait.request().unit;
  if (ticks == 0) return self.count_wait();
  return wait.in_vm([&] { return self.sleep_in_vm(ticks); });
}

vm::JavaResult<End> finish_sleep(HostThread& self, Wait& wait) {
  const bool is_summed = observe::watch_of_sums() == policy::Watch::kSums;
  const Nanos left_vm_at = is_summed ? os::now() : 0ns;
  const End end = sleep_outside_vm(self, wait);
  if (is_summed) self.add_waited_time(os::now() - left_vm_at);
  if (end == End::kWoken || end == End::kTimedOut) return end;

  // Our own way of waiting has let us down, so the VM's does the rest.
  BOOST_OUTCOME_TRYV(self.sleep_in_vm(wait.left() / wait.request().unit + 1));
  return End::kTimedOut;
}

}  // namespace hotprims::prims
