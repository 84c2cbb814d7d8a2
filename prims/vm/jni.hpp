#pragma once

#include <jni.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "prims/base/result.hpp"
#include "prims/vm/java_error.hpp"

namespace hotprims::vm {

// The one place where a prim's failure becomes a Java exception. It never replaces a pending one.
void throw_if_failed(JNIEnv* env, const JavaResult<void>& result);

// Look-ups that fail with an Error and leave no exception pending.
Result<jclass> find_class(JNIEnv* env, const char* name);
Result<jfieldID> find_field(JNIEnv* env, jclass owner, const char* name, const char* descriptor);
Result<jmethodID> find_static_method(JNIEnv* env, jclass owner, const char* name,
                                     const char* descriptor);
Result<jmethodID> find_method(JNIEnv* env, jclass owner, const char* name, const char* descriptor);

// Room for `Length` characters in the VM's modified UTF-8, and a NUL.
template <jsize Length>
using Utf8 = std::array<char, 3 * Length + 1>;

// The first `Length` characters of `text` at most.
template <jsize Length>
Utf8<Length> utf8_prefix(JNIEnv* env, jstring text) {
  Utf8<Length> bytes{};
  env->GetStringUTFRegion(text, 0, std::min(Length, env->GetStringLength(text)), bytes.data());
  return bytes;
}

// To and from a byte[]. The first gives null, with an exception pending, if the heap is full.
jbyteArray to_byte_array(JNIEnv* env, std::string_view bytes);
std::string bytes_of(JNIEnv* env, jbyteArray array);

// Frees the local references made in its scope.
class LocalFrame {
 public:
  explicit LocalFrame(JNIEnv* env) : env_(env), pushed_(env->PushLocalFrame(kCapacity) == JNI_OK) {}
  ~LocalFrame() {
    if (pushed_) env_->PopLocalFrame(nullptr);
  }
  LocalFrame(const LocalFrame&) = delete;
  LocalFrame& operator=(const LocalFrame&) = delete;

 private:
  static constexpr jint kCapacity = 16;

  JNIEnv* env_;
  bool pushed_;
};

}  // namespace hotprims::vm
