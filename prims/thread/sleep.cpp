#include "prims/thread/sleep.hpp"

#include <algorithm>

#include "prims/report/report.hpp"
#include "prims/thread/state_guard.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/takeover.hpp"

namespace hotprims::prims {
namespace {

using wait::End;
using wait::Grade;
using wait::Takeover;

// The most that the blocks leave for the spin, and the way into the VM besides.
constexpr Nanos kLongestLead = wait::WakeDelay::kLongest + 50us;

Grade grade_of_sleep(HostThread& self, const SleepTime& time, Watch watch,
                     const wait::Deadline& deadline) {
  // JFR can record only a sleep that the VM's unit can express.
  if (watch == Watch::kRecords && time.ticks == 0) return Grade::kStock;
  return grade_of(self, deadline);
}

// The VM's sleep would go back to sleep if it ended before its own time. So to leave it ahead of
// the deadline we ask it for less, and stretch its wait from inside.
std::int64_t ticks_to_ask(const SleepTime& time) {
  const std::int64_t ticks = time.ticks - (kLongestLead - time.rest + time.tick - 1ns) / time.tick;
  return std::max<std::int64_t>(ticks, time.tick == 1ns ? 1 : 0);
}

// The stretch that the VM takes no part in. Gives kWoken only for an interrupt, which it takes.
End sleep_outside_vm(HostThread& self, wait::PreciseWait& wait) {
  const StateGuard asleep(self, kSleeping);
  while (true) {
    // The bell goes up before we read the flag, so that no interrupt falls between the two.
    wait::Doorbell bell(self.address());
    if (self.take_interrupt()) return End::kWoken;
    const End end = self.finish(wait, bell);
    if (end != End::kWoken) return end;
  }
}

}  // namespace

vm::JavaResult<void> sleep(HostThread& self, SleepTime time) {
  // A negative time is refused, and the interrupt flag is left alone.
  if (time.ticks < 0) return kNegativeTimeout;

  // The time runs from here, on the monotonic clock. One too long to express lasts for ever.
  const auto deadline = wait::Deadline::after(time.total());
  const report::Tally tally(report::Kind::kSleep, deadline, [&] { return self.name(); });

  // Where precision is not wanted or not affordable, the VM does all that follows in its own way.
  // The time is rounded up, so as never to be early.
  const Watch watch = self.watch_on_sleep(time.total());
  const Grade grade = grade_of_sleep(self, time, watch, deadline);
  if (time.total() > 0ns && grade == Grade::kStock) {
    return self.sleep_in_vm(time.ticks_rounded_up());
  }

  // A flag that is set already is cleared and reported. That does not count as a wait.
  if (self.take_interrupt()) return kSleepInterrupted;

  // Zero is a yield that counts as a wait.
  if (time.total() == 0ns) return self.sleep_in_vm(0);

  // The long stretch is inside the VM's wait: debuggers, JFR and JMX reach a thread only there. A
  // sleep that they are timing stays there to its end.
  wait::PreciseWait wait(deadline, grade);
  Nanos left_vm_at = deadline.start;
  const bool whole = watch != Watch::kNothing;
  if (const std::int64_t ticks = whole ? time.ticks : ticks_to_ask(time); ticks > 0) {
    const Takeover engine(wait, saturating_times(ticks, time.tick),
                          whole ? Takeover::Stages::kAll : Takeover::Stages::kBlocks);
    BOOST_OUTCOME_TRYV(self.sleep_in_vm(ticks));
    if (!engine.left_unfinished() && deadline.has_passed()) return success();
    left_vm_at = os::now();
  } else {
    BOOST_OUTCOME_TRYV(self.count_wait());
  }

  // The last stretch is ours: a spin, or all of a sleep that is too short for the VM's unit.
  const End end = sleep_outside_vm(self, wait);
  wait.close();
  if (watch == Watch::kSums) self.add_waited_time(os::now() - left_vm_at);

  // An interrupt wins over the timeout. This also finds a debugger's, which rings no bell.
  if (end == End::kWoken || self.take_interrupt()) return kSleepInterrupted;
  if (end == End::kFailed) {
    return self.sleep_in_vm(std::max(deadline.end - left_vm_at, 0ns) / time.tick + 1);
  }
  return success();
}

void interrupt(HostThread& target) {
  target.interrupt_in_vm();
  wake(target);
}

void wake(HostThread& target) { wait::Doorbell::ring(target.address()); }

}  // namespace hotprims::prims
