#include "native/entry/attach.hpp"

#include <fcntl.h>

#include <string>

#include "native/entry/bridge.hpp"
#include "prims/base/log.hpp"
#include "prims/os/descriptor.hpp"
#include "prims/os/file.hpp"

namespace hotprims::native {
namespace {

constexpr jint kCannotServe = 1;
constexpr jint kBadOptions = 2;
constexpr std::size_t kLongestRequest = 1 << 20;

// The VM passes only a number back, and no more than 1,024 bytes in.
jint answer_in_file(JNIEnv* env, const std::string& path) {
  const auto request = os::read_file(path, kLongestRequest);
  if (!request) return kBadOptions;
  const Reply reply = ask_through_bridge(env, request.value());
  const os::Descriptor file(open(path.c_str(), O_WRONLY | O_TRUNC | O_NOFOLLOW | O_CLOEXEC));
  return file.write(reply.encoded()) ? JNI_OK : kCannotServe;
}

}  // namespace

jint attach(JavaVM* java_vm, std::string_view options) {
  void* found = nullptr;
  if (java_vm->GetEnv(&found, JNI_VERSION_1_6) != JNI_OK) return kCannotServe;
  auto* const env = static_cast<JNIEnv*>(found);
  if (options.starts_with(kRequestInFile)) {
    return answer_in_file(env, std::string(options.substr(kRequestInFile.size())));
  }

  const Reply reply = ask_through_bridge(env, concat("set on,", options));
  if (reply.code == Reply::Code::kOn || reply.code == Reply::Code::kOff) return JNI_OK;
  log::warn(reply.text);
  return reply.code == Reply::Code::kRefused ? kBadOptions : kCannotServe;
}

}  // namespace hotprims::native
