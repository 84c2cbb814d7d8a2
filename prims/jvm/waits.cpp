// Read this beside HotSpot's prims/jvm.cpp and prims/unsafe.cpp.

#include "prims/jvm/waits.hpp"

#include "prims/jvm/sleep_stretches.hpp"
#include "prims/jvm/state_guard.hpp"
#include "prims/wait/wait.hpp"

namespace hotprims::prims {

using wait::Doorbell;
using wait::End;
using wait::Wait;

vm::JavaResult<void> JVM_Sleep(HostThread& self, const SleepTime& time) {
  // A negative time is refused, and the interrupt flag is left alone.
  if (time.is_negative()) return kNegativeTimeout;

  // The time runs from here. The VM's own sleep does all that follows if the time is zero, which is
  // a yield, or if the wait is not ours, or if a tool is timing it.
  Wait wait(time.request(), self);
  if (wait.is_all_in_vm()) return wait.in_vm([&] { return self.sleep_in_vm(time.rounded_up()); });

  // A flag that is set already is cleared and reported. That does not count as a wait.
  if (self.take_interrupt()) return kSleepInterrupted;

  // The long stretch is inside the VM's wait: debuggers, JFR and JMX reach a thread only there.
  BOOST_OUTCOME_TRYV(begin_sleep(self, wait));
  if (wait.stage() == Wait::Stage::kOver) return success();

  // The last stretch is ours. The thread's state is saved here, and restored on every way out.
  const StateGuard asleep(self, kSleeping);
  const End end = BOOST_OUTCOME_TRYX(finish_sleep(self, wait));

  // An interrupt wins over the timeout, and its flag is cleared.
  if (end == End::kWoken || self.take_interrupt()) return kSleepInterrupted;
  return success();
}

void Unsafe_Park(HostThread& self, const ParkTime& time) {
  // The VM owns the permit. It returns at once for that, for an interrupt, or for a time that is
  // past. It keeps the interrupt flag, and throws nothing.
  Wait wait(time.request(), self);
  wait.in_vm([&] { self.park_in_vm(time); });
  if (wait.stage() != Wait::Stage::kUnfinished) return;

  // To the VM the park has timed out. An unpark in these last microseconds leaves its permit.
  const StateGuard parked(self, kParkedTimed);
  Doorbell interrupt(self.address());
  self.finish(wait, interrupt);
}

void JVM_MonitorWait(HostThread& self, const WaitTime& time) {
  // The VM owns the monitor and its wait set. It refuses a negative time and a caller that is not
  // the owner, checks for an interrupt, and returns with the monitor held again. So the spin is
  // inside it, but for what is left of the time that we allow for the way out.
  Wait wait(time.request(), self);
  wait.in_vm([&] { self.monitor_wait_in_vm(time); });
}

void JVM_Interrupt(HostThread& target) {
  // The VM sets the flag and ends its own waits. What we do outside it is ours to end.
  target.interrupt_in_vm();
  wake(target);
}

void wake(HostThread& target) { Doorbell::ring(target.address()); }

}  // namespace hotprims::prims
