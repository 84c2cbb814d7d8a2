// The entry points that wait, and those that end a wait.

#include <optional>
#include <utility>

#include "prims/thread/hotspot_thread.hpp"
#include "prims/thread/jvm.hpp"
#include "prims/thread/sleep.hpp"
#include "prims/thread/yield.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/stock.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/takeover.hpp"

namespace hotprims::prims {
namespace {

using vm::call_stock;
using wait::Deadline;

constinit thread_local Nanos nanos_of_next_sleep{};

void sleep_or_throw(JNIEnv* env, SleepTime time) {
  note_wait_for_yield();
  HotSpotThread self(env);
  vm::throw_if_failed(env, sleep(self, time));
}

// Runs one of the VM's waits, and has it end on time if it has a deadline and the budget allows.
template <typename VmWait>
void wait_in_vm(JNIEnv* env, const std::optional<Deadline>& deadline, VmWait vm_wait) {
  note_wait_for_yield();
  if (deadline && deadline->length() > 0ns && HotSpotThread(env).is_selected() &&
      wait::admit(*deadline)) {
    const wait::Takeover on_time(*deadline);
    vm_wait();
  } else {
    vm_wait();
  }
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

// The VM owns the wait set, and refuses a negative time. Zero means for ever. The engine runs only
// while the monitor is released. On JDK 25 the VM also returns here when it unmounts a virtual
// thread, after which no reference may be touched.
void JVM_MonitorWait(JNIEnv* env, jobject monitor, jlong millis) {
  std::optional<Deadline> deadline;
  if (millis > 0) deadline = Deadline::after(saturating_times(millis, 1ms));
  wait_in_vm(env, deadline, [=] { call_stock<&JVM_MonitorWait>(env, monitor, millis); });
}

// The VM owns the permit. A relative time is in nanoseconds, zero meaning for ever, and an absolute
// one in milliseconds since the epoch.
void Unsafe_Park(JNIEnv* env, jobject unsafe, jboolean is_absolute, jlong time) {
  std::optional<Deadline> deadline;
  if (time > 0) {
    deadline = is_absolute == JNI_FALSE ? Deadline::after(Nanos(time))
                                        : Deadline::on_wall_clock(saturating_times(time, 1ms));
  }
  wait_in_vm(env, deadline, [=] { call_stock<&Unsafe_Park>(env, unsafe, is_absolute, time); });
}

}  // namespace hotprims::prims
