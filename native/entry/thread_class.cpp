#include "native/entry/thread_class.hpp"

#include <array>
#include <string>

namespace hotprims::native {
namespace {

constexpr std::string_view kClassFile = "java/lang/Thread.class";

// The folder that holds `path`, `levels` up. The JDK's libraries know a file that the VM has open
// by its exact path, so this must add no "..".
std::string folder_above(std::string path, int levels) {
  while (levels-- > 0) path = path.substr(0, path.rfind('/'));
  return path;
}

// From JDK 8's rt.jar, by the library that the VM reads it with.
Result<classfile::Bytes> read_from_rt_jar(const vm::Host& host) {
  const auto libzip = BOOST_OUTCOME_TRYX(
      os::SharedLibrary::loaded(folder_above(host.libjava.path(), 1) + "/libzip.so"));
  auto* const open = BOOST_OUTCOME_TRYX(libzip.symbol<void*(const char*, char**)>("ZIP_Open"));
  auto* const close = BOOST_OUTCOME_TRYX(libzip.symbol<void(void*)>("ZIP_Close"));
  using Find = void*(void*, const char*, jint*, jint*);
  auto* const find = BOOST_OUTCOME_TRYX(libzip.symbol<Find>("ZIP_FindEntry"));
  using Read = jboolean(void*, void*, std::uint8_t*, char*);
  auto* const read = BOOST_OUTCOME_TRYX(libzip.symbol<Read>("ZIP_ReadEntry"));

  const std::string path = folder_above(host.libjava.path(), 2) + "/rt.jar";
  void* const jar = open(path.c_str(), nullptr);
  if (jar == nullptr) return error("cannot open ", path);

  jint size = 0;
  jint name_size = 0;
  void* const entry = find(jar, kClassFile.data(), &size, &name_size);
  classfile::Bytes bytes(static_cast<std::size_t>(size));
  std::array<char, kClassFile.size() + 1> name{};
  const bool was_read = entry != nullptr && read(jar, entry, bytes.data(), name.data()) == JNI_TRUE;
  close(jar);
  if (!was_read) return error(path, " has no ", kClassFile);
  return bytes;
}

// From the JDK's module image, by the library that the VM reads it with.
Result<classfile::Bytes> read_from_image(const vm::Host& host) {
  const auto libjimage = BOOST_OUTCOME_TRYX(os::SharedLibrary::loaded("libjimage.so"));
  auto* const open = BOOST_OUTCOME_TRYX(libjimage.symbol<void*(const char*, jint*)>("JIMAGE_Open"));
  auto* const close = BOOST_OUTCOME_TRYX(libjimage.symbol<void(void*)>("JIMAGE_Close"));
  using Find = jlong(void*, const char*, const char*, const char*, jlong*);
  auto* const find = BOOST_OUTCOME_TRYX(libjimage.symbol<Find>("JIMAGE_FindResource"));
  using Get = jlong(void*, jlong, std::uint8_t*, jlong);
  auto* const get = BOOST_OUTCOME_TRYX(libjimage.symbol<Get>("JIMAGE_GetResource"));

  const std::string path = folder_above(host.libjava.path(), 1) + "/modules";
  jint failure = 0;
  void* const image = open(path.c_str(), &failure);
  if (image == nullptr) return error("cannot open ", path);

  jlong size = 0;
  const jlong place = find(image, "java.base", "9.0", kClassFile.data(), &size);
  classfile::Bytes bytes(static_cast<std::size_t>(size));
  if (place != 0) get(image, place, bytes.data(), size);
  close(image);
  if (place == 0) return error(path, " has no ", kClassFile);
  return bytes;
}

constinit thread_local classfile::Bytes* kept_bytes = nullptr;

void keep_bytes(jvmtiEnv* /*jvmti*/, JNIEnv* /*env*/, jclass redefined, jobject /*loader*/,
                const char* /*name*/, jobject /*domain*/, jint size, const unsigned char* bytes,
                jint* /*new_size*/, unsigned char** /*new_bytes*/) {
  if (kept_bytes != nullptr && redefined != nullptr) kept_bytes->assign(bytes, bytes + size);
}

// JVMTI shows a class's bytes only to a hook, during a retransformation. Ours changes nothing.
Result<classfile::Bytes> read_through_hook(jvmtiEnv& jvmti, jclass type) {
  jvmtiCapabilities capabilities{};
  capabilities.can_retransform_classes = 1;
  BOOST_OUTCOME_TRYV(check_jvmti(jvmti.AddCapabilities(&capabilities), "AddCapabilities"));
  jvmtiEventCallbacks callbacks{};
  callbacks.ClassFileLoadHook = &keep_bytes;
  BOOST_OUTCOME_TRYV(
      check_jvmti(jvmti.SetEventCallbacks(&callbacks, sizeof callbacks), "SetEventCallbacks"));

  classfile::Bytes bytes;
  kept_bytes = &bytes;
  jvmti.SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
  const jvmtiError status = jvmti.RetransformClasses(1, &type);
  jvmti.SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
  kept_bytes = nullptr;
  BOOST_OUTCOME_TRYV(check_jvmti(status, "RetransformClasses"));
  return bytes;
}

}  // namespace

Result<void> check_jvmti(jvmtiError status, const char* call) {
  if (status == JVMTI_ERROR_NONE) return success();
  return error("JVMTI's ", call, " gave error ", static_cast<int>(status));
}

// The hook always works. But it doubles our share of start-up, and with modules it makes java.base
// read the class path. So it is for a VM whose Thread may not be the one in the JDK's files.
Result<classfile::Bytes> read_thread_class(const vm::Host& host, jvmtiEnv& jvmti, jclass thread) {
  for (const char* option :
       {"--patch-module=java.base=", "-Xbootclasspath:", "-Xbootclasspath/p:"}) {
    const bool is_patched = BOOST_OUTCOME_TRYX(host.has_argument(option));
    if (is_patched) return read_through_hook(jvmti, thread);
  }
  auto bytes = host.release.has_modules() ? read_from_image(host) : read_from_rt_jar(host);
  return bytes ? bytes : read_through_hook(jvmti, thread);
}

}  // namespace hotprims::native
