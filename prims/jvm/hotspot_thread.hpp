#pragma once

#include <jni.h>

#include "prims/jvm/host_thread.hpp"
#include "prims/vm/thread_object.hpp"

namespace hotprims::prims {

// A HostThread in the running HotSpot VM. It lives within one call of a native method.
class HotSpotThread final : public HostThread {
 public:
  // The calling platform thread, which is looked up only if needed. `receiver` is the object whose
  // native method it is in, such as the Unsafe for a park.
  static HotSpotThread calling(JNIEnv* env, jobject receiver = nullptr) {
    return {env, nullptr, receiver};
  }

  static HotSpotThread waiting_on(JNIEnv* env, jobject monitor) {
    HotSpotThread self = calling(env, monitor);
    self.is_receiver_a_monitor_ = true;
    return self;
  }

  static HotSpotThread of(JNIEnv* env, jobject thread) { return {env, thread, nullptr}; }

  Name name() override;
  bool awaits_future() override;
  const void* address() override;
  void interrupt_in_vm() override;
  bool take_interrupt() override;
  ThreadState state() override;
  void set_state(ThreadState state) override;
  vm::JavaResult<void> sleep_in_vm(std::int64_t ticks) override;
  void park_in_vm(const ParkTime& time) override;
  void monitor_wait_in_vm(const WaitTime& time) override;
  vm::JavaResult<void> count_wait() override;
  void add_waited_time(Nanos time) override;
  wait::End finish(wait::Wait& wait, wait::Doorbell& bell) override;

  // As sleep_in_vm, for a caller that is running and need not know whether the VM threw.
  void sleep_wholly_in_vm(std::int64_t ticks);

 private:
  HotSpotThread(JNIEnv* env, jobject thread, jobject receiver)
      : env_(env), thread_(thread), receiver_(receiver), is_caller_(thread == nullptr) {}

  void call_stock_sleep(std::int64_t ticks);
  jobject handle();
  vm::ThreadObject object() { return {env_, handle()}; }

  JNIEnv* env_;
  jobject thread_;
  jobject receiver_;
  bool is_caller_;
  bool is_receiver_a_monitor_ = false;
  bool has_thrown_ = false;
};

}  // namespace hotprims::prims
