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

  // Whether it has code to run: a task, or a class of its own. A thread attached by JNI has
  // neither.
  [[nodiscard]] bool has_own_code() const;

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

}  // namespace hotprims::vm
