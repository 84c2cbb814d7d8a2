#include "prims/thread/sleep.hpp"

#include "prims/thread/state_guard.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/takeover.hpp"

namespace hotprims::prims {
namespace {

// Waits outside the VM until the deadline. Returns kWoken only for an interrupt, which it takes.
wait::End sleep_outside_vm(HostThread& self, const wait::Deadline& deadline) {
  const StateGuard asleep(self, kSleeping);
  wait::End end = wait::End::kWoken;
  while (true) {
    // The bell goes up before we read the flag, so that no interrupt falls between the two.
    wait::Doorbell bell(self.address());
    // An interrupt wins over the timeout. This also finds a debugger's, which rings no bell.
    if (self.take_interrupt()) return wait::End::kWoken;
    if (end != wait::End::kWoken) return end;
    end = wait::wait_until(deadline, bell);
  }
}

}  // namespace

vm::JavaResult<void> sleep(HostThread& self, SleepTime time) {
  // A negative time is refused, and the interrupt flag is left alone.
  if (time.ticks < 0) return kNegativeTimeout;

  // The time runs from here, on the monotonic clock. One too long to express lasts for ever.
  const auto deadline = wait::Deadline::after(time.total());

  // A flag that is set already is cleared and reported. That does not count as a wait.
  if (self.take_interrupt()) return kSleepInterrupted;

  // Zero is a yield that counts as a wait.
  if (time.total() == 0ns) return self.sleep_in_vm(0);

  // Past the CPU budget the VM waits in its own way, rounded up so as never to be early.
  if (!self.is_selected() || !wait::admit(deadline)) {
    return self.sleep_in_vm(time.ticks_rounded_up());
  }

  // Debuggers, JFR and JMX reach a thread only inside the VM's wait. So wherever the VM can express
  // the time, the engine runs in there.
  if (time.ticks > 0) {
    const wait::Takeover on_time(deadline, saturating_times(time.ticks, time.tick));
    BOOST_OUTCOME_TRYV(self.sleep_in_vm(time.ticks));
    if (time.rest == 0ns || deadline.has_passed()) return success();
  } else {
    BOOST_OUTCOME_TRYV(self.count_wait());
  }

  // What is left is less than a tick. We wait that out alone, and keep the thread's state ourselves.
  const Nanos start = os::now();
  const wait::End end = sleep_outside_vm(self, deadline);
  self.add_waited_time(os::now() - start);
  if (end == wait::End::kWoken) return kSleepInterrupted;
  if (end == wait::End::kFailed) return self.sleep_in_vm(1);
  return success();
}

void interrupt(HostThread& target) {
  target.interrupt_in_vm();
  wake(target);
}

void wake(HostThread& target) { wait::Doorbell::ring(target.address()); }

}  // namespace hotprims::prims
