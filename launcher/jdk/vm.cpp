#include "launcher/jdk/vm.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

#include <optional>

#include "launcher/jdk/own_files.hpp"

namespace hotprims::launcher {
namespace {

// The processor that an ELF file is for. The field is at the same place in 32-bit files.
std::optional<std::string> processor_of(const char* path) {
  Elf64_Ehdr header{};
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  const bool is_whole = read(file, &header, sizeof header) == sizeof header;
  close(file);
  if (!is_whole || !std::equal(header.e_ident, header.e_ident + SELFMAG, ELFMAG)) {
    return std::nullopt;
  }
  switch (header.e_machine) {
    case EM_X86_64:
      return "x86-64";
    case EM_AARCH64:
      return "AArch64";
    case EM_386:
      return "32-bit x86";
    case EM_ARM:
      return "32-bit Arm";
    default:
      return concat("another processor (ELF machine ", header.e_machine, ")");
  }
}

}  // namespace

Result<void> load_libhotprims() {
  const auto file = BOOST_OUTCOME_TRYX(own_file("lib/libhotprims.so"));
  BOOST_OUTCOME_TRYV(os::SharedLibrary::load(file, RTLD_NOW | RTLD_GLOBAL));
  return success();
}

Result<os::SharedLibrary> load_jdk_library(const std::filesystem::path& file, int flags) {
  auto library = os::SharedLibrary::load(file, flags);
  if (library) return library;

  // Of a library for another processor, dlopen says only that there is no such file.
  const auto theirs = processor_of(file.c_str());
  const auto ours = processor_of("/proc/self/exe");
  if (theirs && ours && theirs != ours) {
    return error(file.native(), " is built for ", *theirs, ", and this program for ", *ours,
                 ". Set JAVA_HOME to a JDK for ", *ours, ".");
  }
  return error(library.error().message,
               ". Install what is missing or damaged, or set JAVA_HOME to another JDK.");
}

Result<os::SharedLibrary> load_libjvm(const Jdk& jdk) {
  return load_jdk_library(jdk.lib / "server/libjvm.so", RTLD_NOW | RTLD_GLOBAL);
}

Result<JNIEnv*> create_vm(const os::SharedLibrary& libjvm,
                          const std::vector<std::string>& options) {
  auto* const create =
      BOOST_OUTCOME_TRYX(libjvm.symbol<decltype(JNI_CreateJavaVM)>("JNI_CreateJavaVM"));
  std::vector<JavaVMOption> list;
  list.reserve(options.size());
  for (const std::string& option : options) {
    list.push_back({const_cast<char*>(option.c_str()), nullptr});
  }
  JavaVMInitArgs init{JNI_VERSION_1_2, static_cast<jint>(list.size()), list.data(), JNI_FALSE};

  JavaVM* vm = nullptr;
  void* env = nullptr;
  if (create(&vm, &env, &init) != JNI_OK) {
    return error("Could not create the Java Virtual Machine.");
  }
  return static_cast<JNIEnv*>(env);
}

}  // namespace hotprims::launcher
