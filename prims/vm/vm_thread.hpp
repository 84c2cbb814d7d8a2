#pragma once

#include <cstddef>
#include <optional>

#include "prims/vm/host.hpp"

namespace hotprims::vm {

// The calling thread's JavaThread: the two words in it that monitoring tools read, and that JNI
// cannot reach. Where a VM does not describe one, it is left alone.
class VmThread {
 public:
  // Finds the words. Call it once, after ThreadObject::resolve and before any other use.
  static Result<void> resolve(JNIEnv* env, const Host& host);

  // A thread's JNIEnv is a member of its JavaThread, so this takes no call into the VM.
  explicit VmThread(JNIEnv* env);

  [[nodiscard]] const void* address() const { return java_thread_; }

  // OSThread::_state, a hint that only jstack's header line shows.
  [[nodiscard]] std::optional<int> os_state() const;
  void set_os_state(int state) const;

  // Within its scope, which must make no JNI call, the VM takes the thread for blocked and not for
  // running native code. To a safepoint the two are the same. To ThreadInfo.isInNative() and to
  // profilers they are not. It acts only on releases where we may block outside the VM.
  class ShownAsBlocked {
   public:
    explicit ShownAsBlocked(VmThread thread);
    ~ShownAsBlocked();
    ShownAsBlocked(const ShownAsBlocked&) = delete;
    ShownAsBlocked& operator=(const ShownAsBlocked&) = delete;

   private:
    int* changed_state_ = nullptr;
  };

 private:
  [[nodiscard]] int* os_state_word() const;

  std::byte* java_thread_;
};

}  // namespace hotprims::vm
