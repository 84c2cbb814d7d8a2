#include "prims/vm/host.hpp"

#include <dlfcn.h>

#include <algorithm>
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

Result<Host> Host::find(JNIEnv* env) {
  const auto libjvm = BOOST_OUTCOME_TRYX(find_libjvm());
  const auto structs = BOOST_OUTCOME_TRYX(Structs::of(libjvm));
  const auto libjava = BOOST_OUTCOME_TRYX(find_libjava(libjvm));

  // Up to JDK 8, HotSpot had version numbers of its own: that of JDK 8 is 25.
  if (env->GetVersion() < JNI_VERSION_1_8) return error("this JDK is older than 8");
  const int major =
      *BOOST_OUTCOME_TRYX(structs.address_of<int>("Abstract_VM_Version", "_vm_major_version"));
  const Release release{env->GetVersion() == JNI_VERSION_1_8 ? 8 : major};

  JavaVM* java_vm = nullptr;
  env->GetJavaVM(&java_vm);
  return found_host.emplace(Host{libjvm, libjava, structs, release, java_vm});
}

const Host& Host::found() { return *found_host; }

Result<bool> Host::has_argument(std::string_view prefix) const {
  char** const first =
      *BOOST_OUTCOME_TRYX(structs.address_of<char**>("Arguments", "_jvm_args_array"));
  const int count = *BOOST_OUTCOME_TRYX(structs.address_of<int>("Arguments", "_num_jvm_args"));
  return std::any_of(first, first + count,
                     [prefix](std::string_view argument) { return argument.starts_with(prefix); });
}

// The VM's flag table has the answer however the flag came: command line, file or environment.
Result<bool> Host::may_dump_archive() const {
  const char* const type = release.flag_type();
  const auto* flag = *BOOST_OUTCOME_TRYX(structs.address_of<const std::byte*>(type, "flags"));
  const std::size_t stride = BOOST_OUTCOME_TRYX(structs.size_of(type));
  const std::size_t name_at = BOOST_OUTCOME_TRYX(structs.offset_of(type, "_name"));
  const std::size_t value_at = BOOST_OUTCOME_TRYX(structs.offset_of(type, "_addr"));

  for (; Structs::read<const char*>(flag, name_at) != nullptr; flag += stride) {
    const std::string_view name = Structs::read<const char*>(flag, name_at);
    if (name == "DumpSharedSpaces" || name == "RecordDynamicDumpInfo") {
      if (*Structs::read<const bool*>(flag, value_at)) return true;
    } else if (name == "ArchiveClassesAtExit" || name == "DumpLoadedClassList") {
      if (*Structs::read<const char* const*>(flag, value_at) != nullptr) return true;
    }
  }
  return false;
}

}  // namespace hotprims::vm
