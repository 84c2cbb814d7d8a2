// The adapter for JDK 8 to 17, whose native takes milliseconds. See kSleepNanosTag for how the
// nanoseconds come.

#include <utility>

#include "prims/jvm/hotspot_thread.hpp"
#include "prims/jvm/jvm.hpp"
#include "prims/jvm/waits.hpp"
#include "prims/vm/host.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::prims {
namespace {

// What the JDK's own sleep(millis, nanos) would have added, or taken off.
Nanos stock_rounding(jlong millis, Nanos nanos) {
  if (nanos == 0ns) return 0ns;
  const bool rounds_down =
      vm::Host::found().release.rounds_sleep_to_nearest() && millis > 0 && nanos < 500us;
  return rounds_down ? -nanos : 1ms - nanos;
}

}  // namespace

void Thread_sleep(JNIEnv* env, jclass /*type*/, jlong millis) {
  Nanos& nanos_of_next_sleep = wait::Waiter::current().nanos_of_next_sleep;
  if (millis > kSleepNanosTag && millis < kSleepNanosTag + Nanos(1ms).count()) {
    nanos_of_next_sleep = Nanos(millis - kSleepNanosTag);
    return;
  }
  const Nanos nanos = std::exchange(nanos_of_next_sleep, 0ns);
  auto self = HotSpotThread::calling(env);
  const SleepTime time{
      .ticks = millis, .tick = 1ms, .rest = nanos, .stock_rounding = stock_rounding(millis, nanos)};
  if (!time.is_negative() && wait::Waiter::is_refused_as_before(time.length())) {
    return self.sleep_wholly_in_vm(time.rounded_up());
  }
  vm::throw_if_failed(env, JVM_Sleep(self, time));
}

}  // namespace hotprims::prims
