#pragma once

#include <jni.h>

#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "hotprims/native_method.hpp"

// Registers a checked table, and says which row the VM refused:
//
//   if (!hotprims::register_natives(env, "com/example/Codec", kTable)) return JNI_ERR;
namespace hotprims {

// Registers one row, whatever its releases. If the VM refuses, this returns a message that names
// the row, and leaves no exception pending.
[[nodiscard]] inline std::optional<std::string> register_row(JNIEnv* env, jclass type,
                                                             std::string_view class_name,
                                                             const NativeMethod& row) {
  const JNINativeMethod method = row.to_jni();
  if (env->RegisterNatives(type, &method, 1) == JNI_OK) return std::nullopt;
  env->ExceptionClear();
  std::string message = "cannot register ";
  message.append(class_name).append(".").append(row.name).append(row.descriptor);
  return message.append(": the class has no native method of that name and descriptor");
}

namespace detail {

// Nothing, with an exception pending, if Java will not say.
inline std::optional<int> running_release(JNIEnv* env) {
  if (env->GetVersion() <= JNI_VERSION_1_8) return 8;
  jclass system = env->FindClass("java/lang/System");
  if (system == nullptr) return std::nullopt;
  jmethodID get =
      env->GetStaticMethodID(system, "getProperty", "(Ljava/lang/String;)Ljava/lang/String;");
  jstring key = get != nullptr ? env->NewStringUTF("java.specification.version") : nullptr;
  if (key == nullptr) return std::nullopt;
  auto* const value = static_cast<jstring>(env->CallStaticObjectMethod(system, get, key));
  if (env->ExceptionCheck() == JNI_TRUE) return std::nullopt;
  const char* const text = env->GetStringUTFChars(value, nullptr);
  if (text == nullptr) return std::nullopt;
  const auto release = static_cast<int>(std::strtol(text, nullptr, 10));
  env->ReleaseStringUTFChars(value, text);
  return release;
}

inline bool register_table(JNIEnv* env, const char* class_name,
                           std::span<const NativeMethod> table) {
  jclass type = env->FindClass(class_name);
  if (type == nullptr) return false;
  std::optional<int> release;
  for (const NativeMethod& row : table) {
    if (row.releases != kAllReleases) {
      if (!release) release = running_release(env);
      if (!release) return false;
      if (!row.releases.include(*release)) continue;
    }
    if (const auto refusal = register_row(env, type, class_name, row)) {
      jclass error = env->FindClass("java/lang/NoSuchMethodError");
      if (error != nullptr) env->ThrowNew(error, refusal->c_str());
      return false;
    }
  }
  return true;
}

}  // namespace detail

// Registers the rows that are for the running JDK, in order. On failure it returns false with a
// Java exception pending, which System.loadLibrary passes on: a NoSuchMethodError that names the
// row, or whatever FindClass threw. Earlier rows stay registered.
[[nodiscard]] inline bool register_natives(JNIEnv* env, const char* class_name,
                                           std::span<const NativeMethod> table) {
  if (env->PushLocalFrame(8) != JNI_OK) return false;
  const bool is_registered = detail::register_table(env, class_name, table);
  env->PopLocalFrame(nullptr);
  return is_registered;
}

}  // namespace hotprims
