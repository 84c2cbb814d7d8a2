#include "prims/thread/hotspot_thread.hpp"

#include "prims/os/warm_up.hpp"
#include "prims/thread/jvm.hpp"
#include "prims/thread/settings.hpp"
#include "prims/thread/waited_time.hpp"
#include "prims/thread/watch.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/stock.hpp"
#include "prims/vm/vm_thread.hpp"
#include "prims/vm/wait_imports.hpp"

namespace hotprims::prims {
namespace {

using vm::call_stock;

constexpr jclass kUnusedClass = nullptr;  // The VM's static natives never look at their class.
constexpr jsize kLongestName = 256;
constexpr Nanos kLongEnoughToGoCold = 500us;

// On the stack, since with the option `threads` every wait asks for it.
auto name_of(JNIEnv* env, const vm::ThreadObject& thread) {
  jstring name = thread.name();  // Null while a thread that JNI attaches is being constructed.
  return name != nullptr ? vm::utf8_prefix<kLongestName>(env, name) : vm::Utf8<kLongestName>{};
}

}  // namespace

const void* HotSpotThread::address() {
  return is_caller_ ? vm::VmThread(env_).address() : object().vm_thread();
}

void HotSpotThread::interrupt_in_vm() { call_stock<&JVM_Interrupt>(env_, handle()); }

bool HotSpotThread::take_interrupt() {
  if (const auto interrupted = object().take_interrupted()) return *interrupted;
  return call_stock<&JVM_IsInterrupted>(env_, handle(), jboolean{JNI_TRUE}) == JNI_TRUE;
}

ThreadState HotSpotThread::state() {
  return {object().status(), vm::VmThread(env_).os_state().value_or(kRunnable.os_state)};
}

void HotSpotThread::set_state(ThreadState state) {
  object().set_status(state.status);
  vm::VmThread(env_).set_os_state(state.os_state);
}

std::string HotSpotThread::name() { return name_of(env_, object()).data(); }

bool HotSpotThread::is_selected() {
  return selects_all_threads() || selects_thread(name_of(env_, object()).data());
}

vm::JavaResult<void> HotSpotThread::sleep_in_vm(std::int64_t ticks) {
  if (vm::stock_address<&JVM_SleepNanos> != nullptr) {
    call_stock<&JVM_SleepNanos>(env_, kUnusedClass, ticks);
  } else {
    call_stock<&JVM_Sleep>(env_, kUnusedClass, ticks);
  }
  if (env_->ExceptionCheck() == JNI_FALSE) return success();

  // HotSpot forgets to restore the OS state when it throws, and jstack says "sleeping" ever after.
  vm::VmThread(env_).set_os_state(kRunnable.os_state);
  return vm::kPendingException;
}

Watch HotSpotThread::watch_on_sleep(Nanos length) { return watch_on(WaitKind::kSleep, length); }

vm::JavaResult<void> HotSpotThread::count_wait() {
  const vm::SkipYield only_count;
  return sleep_in_vm(0);
}

void HotSpotThread::add_waited_time(Nanos time) { waited_time::add(object().id(), time); }

wait::End HotSpotThread::finish(wait::PreciseWait& wait, wait::Doorbell& bell) {
  if (wait.deadline().length() >= kLongEnoughToGoCold) os::warm_up_return_path();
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
