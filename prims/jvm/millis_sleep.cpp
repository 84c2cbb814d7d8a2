// The adapter for JDK 8 to 17, whose native takes milliseconds. See kSleepNanosTag for how the
// nanoseconds come.

#include <atomic>
#include <limits>
#include <utility>

#include "prims/jvm/hotspot_thread.hpp"
#include "prims/jvm/jvm.hpp"
#include "prims/jvm/waits.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/stock.hpp"

namespace hotprims::prims {
namespace {

constinit std::atomic<Rounding> rounding_of_stock = Rounding::kUp;

SleepTime with_nanos(SleepTime time, Nanos nanos) {
  if (nanos == 0ns) return time;
  const bool to_nearest = rounding_of_stock == Rounding::kToNearest;
  const bool rounds_down = to_nearest && time.ticks > 0 && nanos < 500us;
  if (time.ticks == std::numeric_limits<jlong>::max()) {
    if (to_nearest && !rounds_down) time.ticks = -1;  // There the JDK's own code overflows.
    return time;
  }
  time.rest = nanos;
  time.stock_rounding = rounds_down ? -nanos : 1ms - nanos;
  return time;
}

}  // namespace

void note_stock_rounding(Rounding rounding) { rounding_of_stock = rounding; }

void Thread_sleep(JNIEnv* env, jclass type, jlong millis) {
  if (millis > kSleepNanosTag && millis < kSleepNanosTag + Nanos(1ms).count()) {
    wait::Waiter::current().nanos_of_next_sleep = Nanos(millis - kSleepNanosTag);
    return;
  }
  const SleepTime whole{.ticks = millis, .tick = 1ms};
  const Nanos nanos = std::exchange(wait::Waiter::current().nanos_of_next_sleep, 0ns);
  const SleepTime time = with_nanos(whole, nanos);
  if (wait::is_off()) {
    return vm::call_stock<&Thread_sleep>(env, type,
                                         time.ticks + (time.stock_rounding > 0ns ? 1 : 0));
  }
  auto self = HotSpotThread::calling(env);
  if (!time.is_negative() && wait::Waiter::is_refused_as_before(time.length())) {
    return self.sleep_wholly_in_vm(time.rounded_up());
  }
  vm::throw_if_failed(env, JVM_Sleep(self, time));
}

}  // namespace hotprims::prims
