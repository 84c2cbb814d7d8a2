#pragma once

#include <jni.h>

#include <utility>

namespace hotprims::native {

// A copy of the JNI function table, in which the class `Self` replaces some entries. The calling
// thread's JNIEnv points at it for as long as it lives.
template <typename Self>
class JniOverride : public JNINativeInterface_ {
 public:
  JniOverride(const JniOverride&) = delete;
  JniOverride& operator=(const JniOverride&) = delete;

 private:
  friend Self;

  explicit JniOverride(JNIEnv* env)
      : JNINativeInterface_(*env->functions),
        env_(env),
        real_(std::exchange(env->functions, this)) {}
  ~JniOverride() { env_->functions = real_; }

  // For a replaced entry to find its object.
  static const Self& of(JNIEnv* env) { return *static_cast<const Self*>(env->functions); }

  [[nodiscard]] JNIEnv* own_env() const { return env_; }
  [[nodiscard]] const JNINativeInterface_& real() const { return *real_; }

  JNIEnv* env_;
  const JNINativeInterface_* real_;
};

}  // namespace hotprims::native
