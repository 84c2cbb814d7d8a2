#include "launcher/jdk/jdk.hpp"

#include <unistd.h>

#include <optional>
#include <system_error>

#include "launcher/jdk/manifest.hpp"
#include "prims/os/file.hpp"

namespace hotprims::launcher {
namespace {

namespace fs = std::filesystem;

bool has(const fs::path& file) { return access(file.c_str(), F_OK) == 0; }

// JDK 8 has its libraries in a folder named for the processor. We look for those of other
// processors too, so that loading one can fail with the true cause.
std::optional<fs::path> lib_under(const fs::path& home) {
  if (has(home / "lib/libjava.so")) return home / "lib";
  for (const char* const processor : {"amd64", "aarch64", "i386", "arm", "ppc64le", "s390x"}) {
    for (const char* const lib : {"jre/lib", "lib"}) {
      if (has(home / lib / processor / "libjava.so")) return home / lib / processor;
    }
  }
  return std::nullopt;
}

std::string version_of(const Jdk& jdk) {
  constexpr std::string_view kKey = "JAVA_VERSION=\"";
  if (const auto text = os::read_file(jdk.home / "release")) {
    for (const std::string_view line : split(text.value(), '\n')) {
      if (line.starts_with(kKey)) return std::string(line.substr(kKey.size()));
    }
  }
  // Some builds, such as conda-forge's 11, come without that file.
  const auto version = manifest_attribute(jdk, jdk.lib / "jrt-fs.jar", "Implementation-Version");
  return version ? version.value() : "";
}

}  // namespace

int Jdk::release() const {
  constexpr int kNewest = 28;
  if (!has_modules()) return 8;
  const std::string version = version_of(*this);
  const auto number = parse_integer(version.substr(0, version.find_first_not_of("0123456789")));
  return static_cast<int>(number.value_or(kNewest));
}

fs::path Jdk::libjli() const {
  return has(lib / "jli") ? lib / "jli/libjli.so" : lib / "libjli.so";
}

std::optional<Jdk> jdk_in(const fs::path& folder, std::string reason) {
  std::error_code failure;
  const fs::path home = fs::canonical(folder, failure);
  const auto lib = failure ? std::nullopt : lib_under(home);
  if (!lib) return std::nullopt;
  return Jdk{home, *lib, std::move(reason)};
}

std::optional<Jdk> jdk_of(const fs::path& program, std::string reason) {
  std::error_code failure;
  const fs::path real = fs::canonical(program, failure);
  return failure ? std::nullopt : jdk_in(real.parent_path().parent_path(), std::move(reason));
}

}  // namespace hotprims::launcher
