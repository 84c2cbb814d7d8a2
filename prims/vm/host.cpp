#include "prims/vm/host.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <optional>
#include <string>
#include <string_view>

namespace hotprims::vm {

namespace {

constinit std::optional<Host> found_host;

}  // namespace

Result<os::SharedLibrary> find_libjvm() { return os::SharedLibrary::loaded("libjvm.so"); }

Result<os::SharedLibrary> find_libjava(const os::SharedLibrary& libjvm) {
  if (auto loaded = os::SharedLibrary::loaded("libjava.so")) return loaded;
  const std::string path = libjvm.path();  // <lib>/server/libjvm.so
  return os::SharedLibrary::load(path.substr(0, path.rfind('/')) + "/../libjava.so", RTLD_LAZY);
}

// musl loads a library that was built for glibc, and then differs in ways that nothing reports.
Result<void> check_platform() {
  if (confstr(_CS_GNU_LIBC_VERSION, nullptr, 0) == 0) {
    return error("this JDK runs on musl or another C library, and hotprims needs glibc");
  }
  BOOST_OUTCOME_TRYV(Structs::of(BOOST_OUTCOME_TRYX(find_libjvm())));
  return success();
}

Result<Host> Host::find(JNIEnv* env) {
  const auto libjvm = BOOST_OUTCOME_TRYX(find_libjvm());
  const auto structs = BOOST_OUTCOME_TRYX(Structs::of(libjvm));
  const auto libjava = BOOST_OUTCOME_TRYX(find_libjava(libjvm));

  // Up to JDK 8, HotSpot had version numbers of its own: that of JDK 8 is 25.
  if (env->GetVersion() < JNI_VERSION_1_8) return error("this JDK is older than 8");
  const int major =
      *BOOST_OUTCOME_TRYX(structs.address_of<int>("Abstract_VM_Version", "_vm_major_version"));
  const int release = env->GetVersion() == JNI_VERSION_1_8 ? 8 : major;

  JavaVM* java_vm = nullptr;
  env->GetJavaVM(&java_vm);
  return found_host.emplace(Host{libjvm, libjava, structs, release, java_vm});
}

const Host& Host::found() { return *found_host; }

JNIEnv* Host::env() const {
  void* env = nullptr;
  return java_vm->GetEnv(&env, JNI_VERSION_1_8) == JNI_OK ? static_cast<JNIEnv*>(env) : nullptr;
}

Result<bool> Host::flag(std::string_view name) const {
  const char* const type = structs.size_of("JVMFlag") ? "JVMFlag" : "Flag";
  const auto* entry = *BOOST_OUTCOME_TRYX(structs.address_of<const std::byte*>(type, "flags"));
  const std::size_t stride = BOOST_OUTCOME_TRYX(structs.size_of(type));
  const std::size_t name_at = BOOST_OUTCOME_TRYX(structs.offset_of(type, "_name"));
  const std::size_t value_at = BOOST_OUTCOME_TRYX(structs.offset_of(type, "_addr"));

  for (; Structs::read<const char*>(entry, name_at) != nullptr; entry += stride) {
    if (Structs::read<const char*>(entry, name_at) == name) {
      return *Structs::read<const bool*>(entry, value_at);
    }
  }
  return error("this VM has no flag ", name);
}

}  // namespace hotprims::vm
