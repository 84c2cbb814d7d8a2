#include "prims/vm/jni.hpp"

namespace hotprims::vm {
namespace {

template <typename T, typename... Parts>
Result<T> found(JNIEnv* env, T thing, const Parts&... description) {
  if (thing != nullptr) return thing;
  env->ExceptionClear();
  return error("this JDK has no ", description...);
}

}  // namespace

void throw_if_failed(JNIEnv* env, const JavaResult<void>& result) {
  if (result || env->ExceptionCheck() == JNI_TRUE) return;
  if (jclass type = env->FindClass(result.error().class_name)) {
    env->ThrowNew(type, result.error().message);
  }
}

jbyteArray to_byte_array(JNIEnv* env, std::string_view bytes) {
  const auto size = static_cast<jsize>(bytes.size());
  jbyteArray array = env->NewByteArray(size);
  if (array != nullptr) {
    env->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
  }
  return array;
}

std::string bytes_of(JNIEnv* env, jbyteArray array) {
  const jsize size = env->GetArrayLength(array);
  std::string bytes(static_cast<std::size_t>(size), '\0');
  env->GetByteArrayRegion(array, 0, size, reinterpret_cast<jbyte*>(bytes.data()));
  return bytes;
}

Result<jclass> find_class(JNIEnv* env, const char* name) {
  return found(env, env->FindClass(name), "class ", name);
}

Result<jfieldID> find_field(JNIEnv* env, jclass owner, const char* name, const char* descriptor) {
  return found(env, env->GetFieldID(owner, name, descriptor), "field ", name);
}

Result<jmethodID> find_static_method(JNIEnv* env, jclass owner, const char* name,
                                     const char* descriptor) {
  return found(env, env->GetStaticMethodID(owner, name, descriptor), "method ", name, descriptor);
}

Result<jmethodID> find_method(JNIEnv* env, jclass owner, const char* name, const char* descriptor) {
  return found(env, env->GetMethodID(owner, name, descriptor), "method ", name, descriptor);
}

}  // namespace hotprims::vm
