#include "launcher/java/jdk.hpp"

#include <unistd.h>

#include <optional>
#include <system_error>

#include "prims/os/environment.hpp"

namespace hotprims::launcher {
namespace {

namespace fs = std::filesystem;

#if defined(__aarch64__)
constexpr std::string_view kJdk8Arch = "aarch64";
#else
constexpr std::string_view kJdk8Arch = "amd64";
#endif

// The layouts are those of JDK 9 and later, of a JDK 8, and of a JRE 8.
std::optional<fs::path> libjvm_under(const fs::path& home) {
  for (const fs::path& lib :
       {home / "lib", home / "jre/lib" / kJdk8Arch, home / "lib" / kJdk8Arch}) {
    std::error_code failure;
    fs::path libjvm = fs::canonical(lib / "server/libjvm.so", failure);
    if (!failure) return libjvm;
  }
  return std::nullopt;
}

// The JDK's home is two levels above its `java`, once all links are followed.
std::optional<fs::path> libjvm_of(const fs::path& java) {
  std::error_code failure;
  const fs::path real = fs::canonical(java, failure);
  return failure ? std::nullopt : libjvm_under(real.parent_path().parent_path());
}

}  // namespace

Result<fs::path> find_libjvm(std::string_view java_home, std::string_view path,
                             const fs::path& self) {
  if (!java_home.empty()) {
    if (auto libjvm = libjvm_under(java_home)) return *libjvm;
    if (auto libjvm = libjvm_of(fs::path(java_home) / "bin/java")) return *libjvm;
    return error("JAVA_HOME is '", java_home, "', which holds no JDK with a server/libjvm.so");
  }
  for (const std::string_view folder : split(path, ':')) {
    const fs::path java = fs::path(folder.empty() ? "." : folder) / "java";
    std::error_code failure;
    if (!fs::is_regular_file(java, failure) || access(java.c_str(), X_OK) != 0) continue;
    if (fs::equivalent(java, self, failure)) continue;
    if (auto libjvm = libjvm_of(java)) return *libjvm;
    return error("the java on PATH, '", java.native(), "', is not part of a JDK. Set JAVA_HOME");
  }
  return error("found no JDK: JAVA_HOME is not set, and there is no java on PATH");
}

Result<fs::path> find_libjvm(const fs::path& self) {
  return find_libjvm(os::variable("JAVA_HOME").value_or(""), os::variable("PATH").value_or(""),
                     self);
}

}  // namespace hotprims::launcher
