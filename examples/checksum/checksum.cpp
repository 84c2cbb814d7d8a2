// The natives of example.Checksum. Change a descriptor below, and this no longer compiles.

#include <array>
#include <cstdint>
#include <vector>

#include "hotprims/register_natives.hpp"

namespace {

jstring algorithm(JNIEnv* env, jclass /*type*/) { return env->NewStringUTF("Adler-32"); }

jint update(JNIEnv* env, jclass /*type*/, jint sum, jbyteArray array) {
  const jsize length = env->GetArrayLength(array);
  std::vector<jbyte> bytes(static_cast<std::size_t>(length));
  env->GetByteArrayRegion(array, 0, length, bytes.data());

  constexpr std::uint32_t kModulus = 65'521;
  std::uint32_t low = static_cast<std::uint32_t>(sum) & 0xFFFFU;
  std::uint32_t high = static_cast<std::uint32_t>(sum) >> 16U;
  for (const jbyte byte : bytes) {
    low = (low + static_cast<std::uint8_t>(byte)) % kModulus;
    high = (high + low) % kModulus;
  }
  return static_cast<jint>(high << 16U | low);
}

constexpr std::array kTable{
    hotprims::native_method<&algorithm>("algorithm", "()Ljava/lang/String;"),
    hotprims::native_method<&update>("update", "(I[B)I"),
};

}  // namespace

extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  void* env = nullptr;
  if (vm->GetEnv(&env, JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
  if (!hotprims::register_natives(static_cast<JNIEnv*>(env), "example/Checksum", kTable)) {
    return JNI_ERR;
  }
  return JNI_VERSION_1_8;
}
