#pragma once

#include <jni.h>

#include <cstddef>
#include <optional>

#include "prims/base/result.hpp"
#include "prims/vm/host.hpp"

namespace hotprims::vm {

// A java.lang.Thread, with its fields wherever this release keeps them.
class ThreadObject {
 public:
  // Finds the fields. Call it once, before any other use.
  static Result<void> resolve(JNIEnv* env, const Host& host);

  ThreadObject(JNIEnv* env, jobject thread) : env_(env), thread_(thread) {}

  // The address of the VM's JavaThread, or null unless the thread is alive.
  [[nodiscard]] std::byte* vm_thread() const;

  [[nodiscard]] jlong id() const;
  [[nodiscard]] jstring name() const;

  // What LockSupport.getBlocker() would give.
  [[nodiscard]] jobject park_blocker() const;

  // Reads and clears the interrupt flag. Empty where the VM keeps that flag to itself.
  [[nodiscard]] std::optional<bool> take_interrupted() const;

  // The JVMTI thread-state bits that Thread.getState() reports.
  [[nodiscard]] jint status() const;
  void set_status(jint status) const;

 private:
  [[nodiscard]] jobject holder() const;

  JNIEnv* env_;
  jobject thread_;
};

// What ThreadObject::resolve has learned of this JDK.
bool is_future(JNIEnv* env, jobject object);
bool has_virtual_threads();
bool hides_interrupt_flag();  // in the VM's OSThread, as up to JDK 13
inline bool sleeps_in_millis() { return !has_virtual_threads(); }

}  // namespace hotprims::vm
