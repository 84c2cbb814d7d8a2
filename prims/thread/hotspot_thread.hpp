#pragma once

#include <jni.h>

#include "prims/thread/host_thread.hpp"
#include "prims/vm/thread_object.hpp"

namespace hotprims::prims {

// A HostThread in the running HotSpot VM. It lives within one call of a native method.
class HotSpotThread final : public HostThread {
 public:
  // A null `thread` stands for the calling platform thread, which is looked up only if needed.
  explicit HotSpotThread(JNIEnv* env, jobject thread = nullptr)
      : env_(env), thread_(thread), is_caller_(thread == nullptr) {}

  const void* address() override;
  void interrupt_in_vm() override;
  bool take_interrupt() override;
  ThreadState state() override;
  void set_state(ThreadState state) override;
  std::string name() override;
  bool is_selected() override;
  vm::JavaResult<void> sleep_in_vm(std::int64_t ticks) override;
  Watch watch_on_sleep(Nanos length) override;
  vm::JavaResult<void> count_wait() override;
  void add_waited_time(Nanos time) override;
  wait::End finish(wait::PreciseWait& wait, wait::Doorbell& bell) override;

 private:
  jobject handle();
  vm::ThreadObject object() { return {env_, handle()}; }

  JNIEnv* env_;
  jobject thread_;
  bool is_caller_;
};

}  // namespace hotprims::prims
