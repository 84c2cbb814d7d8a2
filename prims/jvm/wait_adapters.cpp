// From JNI to the contracts in waits.cpp.

#include "prims/jvm/hotspot_thread.hpp"
#include "prims/jvm/jvm.hpp"
#include "prims/jvm/waits.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/stock.hpp"

namespace hotprims::prims {

using wait::Waiter;

void Thread_sleepNanos(JNIEnv* env, jclass type, jlong nanos) {
  if (wait::is_off()) return vm::call_stock<&Thread_sleepNanos>(env, type, nanos);
  const SleepTime time{.ticks = nanos};
  auto self = HotSpotThread::calling(env);
  if (Waiter::is_refused_as_before(Nanos(nanos))) return self.sleep_wholly_in_vm(nanos);
  vm::throw_if_failed(env, JVM_Sleep(self, time));
}

void Unsafe_park(JNIEnv* env, jobject unsafe, jboolean is_absolute, jlong time) {
  if (wait::is_off()) return vm::call_stock<&Unsafe_park>(env, unsafe, is_absolute, time);
  const ParkTime park{.is_absolute = is_absolute != JNI_FALSE, .time = time};
  if (!park.is_absolute && Waiter::is_refused_as_before(time == 0 ? kForever : Nanos(time))) {
    return vm::call_stock<&Unsafe_park>(env, unsafe, is_absolute, time);
  }
  auto self = HotSpotThread::calling(env, unsafe);
  Unsafe_Park(self, park);
}

void Object_wait(JNIEnv* env, jobject monitor, jlong millis) {
  if (wait::is_off()) return vm::call_stock<&Object_wait>(env, monitor, millis);
  const WaitTime time{.millis = millis};
  if (Waiter::is_refused_as_before(millis == 0 ? kForever : saturating_times(millis, 1ms))) {
    return vm::call_stock<&Object_wait>(env, monitor, millis);
  }
  auto self = HotSpotThread::waiting_on(env, monitor);
  JVM_MonitorWait(self, time);
}

void Thread_interrupt(JNIEnv* env, jobject thread) {
  auto target = HotSpotThread::of(env, thread);
  JVM_Interrupt(target);
}

// Only the VM can throw into another thread. It sets that thread's interrupt flag as it does so.
void JVM_StopThread(JNIEnv* env, jobject thread, jobject throwable) {
  vm::call_stock<&JVM_StopThread>(env, thread, throwable);
  auto target = HotSpotThread::of(env, thread);
  if (env->ExceptionCheck() == JNI_FALSE) wake(target);
}

}  // namespace hotprims::prims
