// An agent that needs nearly all of the static TLS that glibc keeps for late libraries.

#include <jni.h>

#include <array>

namespace {

[[gnu::tls_model("initial-exec")]] thread_local std::array<volatile char, 1600> scratch;

}  // namespace

extern "C" JNIEXPORT jint Agent_OnLoad(JavaVM* /*vm*/, char* /*options*/, void* /*reserved*/) {
  return scratch.back();
}
