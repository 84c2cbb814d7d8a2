// The entry points that wait, and those that end a wait.

#include <utility>

#include "prims/report/report.hpp"
#include "prims/thread/hotspot_thread.hpp"
#include "prims/thread/jvm.hpp"
#include "prims/thread/sleep.hpp"
#include "prims/thread/state_guard.hpp"
#include "prims/thread/watch.hpp"
#include "prims/thread/yield.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/stock.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/takeover.hpp"

namespace hotprims::prims {
namespace {

using vm::call_stock;
using wait::Deadline;
using wait::Grade;
using wait::Takeover;

constinit thread_local Nanos nanos_of_next_sleep{};

void sleep_or_throw(JNIEnv* env, SleepTime time) {
  note_wait_for_yield();
  HotSpotThread self(env);
  vm::throw_if_failed(env, sleep(self, time));
}

}  // namespace

void JVM_Sleep(JNIEnv* env, jclass /*type*/, jlong millis) {
  if (millis > kSleepNanosTag && millis < kSleepNanosTag + Nanos(1ms).count()) {
    nanos_of_next_sleep = Nanos(millis - kSleepNanosTag);
    return;
  }
  sleep_or_throw(env, {millis, 1ms, std::exchange(nanos_of_next_sleep, 0ns)});
}

void JVM_SleepNanos(JNIEnv* env, jclass /*type*/, jlong nanos) {
  sleep_or_throw(env, {nanos, 1ns});
}

void JVM_Yield(JNIEnv* /*env*/, jclass /*type*/) { yield(); }

void JVM_Interrupt(JNIEnv* env, jobject thread) {
  HotSpotThread target(env, thread);
  interrupt(target);
}

// Only the VM can throw into another thread. It sets that thread's interrupt flag as it does so.
void JVM_StopThread(JNIEnv* env, jobject thread, jobject throwable) {
  call_stock<&JVM_StopThread>(env, thread, throwable);
  HotSpotThread target(env, thread);
  if (env->ExceptionCheck() == JNI_FALSE) wake(target);
}

// The VM owns the wait set, and refuses a negative time. Zero means for ever. We must not spin once
// the monitor is held again, so all stages are inside the VM. On JDK 25 the VM also returns here
// when it unmounts a virtual thread, after which no reference may be touched.
void JVM_MonitorWait(JNIEnv* env, jobject monitor, jlong millis) {
  const auto wait_in_vm = [=] { call_stock<&JVM_MonitorWait>(env, monitor, millis); };
  note_wait_for_yield();
  if (millis <= 0) return wait_in_vm();

  const auto deadline = Deadline::after(saturating_times(millis, 1ms));
  HotSpotThread self(env);
  const report::Tally tally(report::Kind::kObjectWait, deadline, [&] { return self.name(); });
  const Grade grade = grade_of(self, deadline);
  if (grade == Grade::kStock) return wait_in_vm();

  wait::PreciseWait wait(deadline, grade);
  const Takeover engine(wait, deadline.length(), Takeover::Stages::kAll);
  wait_in_vm();
}

// The VM owns the permit. A relative time is in nanoseconds, zero meaning for ever, and an absolute
// one in milliseconds since the epoch.
void Unsafe_Park(JNIEnv* env, jobject unsafe, jboolean is_absolute, jlong time) {
  const auto park_in_vm = [=] { call_stock<&Unsafe_Park>(env, unsafe, is_absolute, time); };
  note_wait_for_yield();
  if (time <= 0) return park_in_vm();

  const auto deadline = is_absolute == JNI_FALSE
                            ? Deadline::after(Nanos(time))
                            : Deadline::on_wall_clock(saturating_times(time, 1ms));
  HotSpotThread self(env);
  const report::Tally tally(report::Kind::kPark, deadline, [&] { return self.name(); });
  const Grade grade = grade_of(self, deadline);
  if (grade == Grade::kStock) return park_in_vm();

  // Only the VM's wait follows the wall clock when that is set.
  const bool whole =
      is_absolute == JNI_TRUE || watch_on(WaitKind::kPark, deadline.length()) != Watch::kNothing;
  wait::PreciseWait wait(deadline, grade);
  const Takeover engine(wait, deadline.length(),
                        whole ? Takeover::Stages::kAll : Takeover::Stages::kBlocks);
  park_in_vm();
  if (!engine.left_unfinished()) return;

  // To the VM the park has timed out. An unpark in these last microseconds leaves its permit.
  const StateGuard parked(self, kParkedTimed);
  wait::Doorbell bell(self.address());
  self.finish(wait, bell);
}

}  // namespace hotprims::prims
