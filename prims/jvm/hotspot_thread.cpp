#include "prims/jvm/hotspot_thread.hpp"

#include "prims/jvm/jvm.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/stock.hpp"
#include "prims/vm/vm_thread.hpp"

namespace hotprims::prims {
namespace {

using vm::call_stock;

constexpr jclass kUnusedClass = nullptr;  // The VM's static natives never look at their class.

}  // namespace

HotSpotThread::Name HotSpotThread::name() {
  jstring name = object().name();  // Null while a thread that JNI attaches is being constructed.
  return name != nullptr ? vm::utf8_prefix<kLongestName>(env_, name) : Name{};
}

bool HotSpotThread::awaits_future() {
  return vm::is_future(env_, is_receiver_a_monitor_ ? receiver_ : object().park_blocker());
}

const void* HotSpotThread::address() {
  return is_caller_ ? vm::VmThread(env_).address() : object().vm_thread();
}

void HotSpotThread::interrupt_in_vm() { call_stock<&Thread_interrupt>(env_, handle()); }

bool HotSpotThread::take_interrupt() {
  if (const auto interrupted = object().take_interrupted()) return *interrupted;
  return call_stock<&JVM_IsInterrupted>(env_, handle(), jboolean{JNI_TRUE}) == JNI_TRUE;
}

ThreadState HotSpotThread::state() {
  return {object().status(), vm::VmThread(env_).os_state().value_or(kRunnable.os_state)};
}

void HotSpotThread::set_state(ThreadState state) {
  // JNI allows no access to a field while an exception is pending.
  jthrowable thrown = has_thrown_ ? env_->ExceptionOccurred() : nullptr;
  if (thrown != nullptr) env_->ExceptionClear();
  object().set_status(state.status);
  if (thrown != nullptr) env_->Throw(thrown);
  vm::VmThread(env_).set_os_state(state.os_state);
}

vm::JavaResult<void> HotSpotThread::sleep_in_vm(std::int64_t ticks) {
  call_stock_sleep(ticks);
  if (env_->ExceptionCheck() == JNI_FALSE) return success();

  // HotSpot forgets to restore the OS state when it throws, and jstack says "sleeping" ever after.
  vm::VmThread(env_).set_os_state(kRunnable.os_state);
  has_thrown_ = true;
  return vm::kPendingException;
}

void HotSpotThread::sleep_wholly_in_vm(std::int64_t ticks) {
  call_stock_sleep(ticks);
  vm::VmThread(env_).set_os_state(kRunnable.os_state);
}

void HotSpotThread::call_stock_sleep(std::int64_t ticks) {
  if (vm::stock_address<&Thread_sleepNanos> != nullptr) {
    call_stock<&Thread_sleepNanos>(env_, kUnusedClass, ticks);
  } else {
    call_stock<&Thread_sleep>(env_, kUnusedClass, ticks);
  }
}

void HotSpotThread::park_in_vm(const ParkTime& time) {
  call_stock<&Unsafe_park>(env_, receiver_, static_cast<jboolean>(time.is_absolute), time.time);
}

void HotSpotThread::monitor_wait_in_vm(const WaitTime& time) {
  call_stock<&Object_wait>(env_, receiver_, time.millis);
}

// The VM's sleep(0) counts a wait. Its yield would give the core away for a whole time slice.
vm::JavaResult<void> HotSpotThread::count_wait() {
  wait::Waiter& waiter = wait::Waiter::current();
  waiter.skips_next_yield = true;
  auto result = sleep_in_vm(0);
  waiter.skips_next_yield = false;
  return result;
}

void HotSpotThread::add_waited_time(Nanos time) {
  wait::Waiter::current().account().add_time_outside_vm(object().id(), time);
}

wait::End HotSpotThread::finish(wait::Wait& wait, wait::Doorbell& bell) {
  const vm::VmThread::ShownAsBlocked blocked{vm::VmThread(env_)};
  return wait.finish(bell);
}

jobject HotSpotThread::handle() {
  if (thread_ != nullptr) return thread_;
  return thread_ = vm::stock_address<&JVM_CurrentCarrierThread> != nullptr
                       ? call_stock<&JVM_CurrentCarrierThread>(env_, kUnusedClass)
                       : call_stock<&JVM_CurrentThread>(env_, kUnusedClass);
}

}  // namespace hotprims::prims
