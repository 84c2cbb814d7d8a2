#include "launcher/jdk/jdk.hpp"

#include <unistd.h>

#include <optional>
#include <system_error>

#include "launcher/jdk/manifest.hpp"
#include "prims/os/environment.hpp"
#include "prims/os/file.hpp"

namespace hotprims::launcher {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWhatToDo =
    "Set JAVA_HOME to the top folder of a JDK, such as /usr/lib/jvm/default-java.";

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

int release_of(const Jdk& jdk) {
  constexpr int kNewest = 25;
  if (jdk.lib != jdk.home / "lib") return 8;
  const std::string version = version_of(jdk);
  const auto number = parse_integer(version.substr(0, version.find_first_not_of("0123456789")));
  return static_cast<int>(number.value_or(kNewest));
}

std::optional<Jdk> jdk_in(const fs::path& folder, std::string reason) {
  std::error_code failure;
  const fs::path home = fs::canonical(folder, failure);
  const auto lib = failure ? std::nullopt : lib_under(home);
  if (!lib) return std::nullopt;
  Jdk jdk{home, *lib, 0, std::move(reason)};
  jdk.release = release_of(jdk);
  return jdk;
}

// A JDK's home is two levels above its `java`, once all links are followed.
std::optional<Jdk> jdk_of(const fs::path& java, std::string reason) {
  std::error_code failure;
  const fs::path real = fs::canonical(java, failure);
  return failure ? std::nullopt : jdk_in(real.parent_path().parent_path(), std::move(reason));
}

bool is_ours(const fs::path& java, const fs::path& self) {
  std::error_code failure;
  return fs::equivalent(java, self, failure) ||
         fs::canonical(java, failure).filename() == "hotprims-java";
}

}  // namespace

fs::path Jdk::libjli() const {
  return has(lib / "jli") ? lib / "jli/libjli.so" : lib / "libjli.so";
}

Result<Jdk> jdk_at(std::string_view java_home) {
  const fs::path folder(java_home);
  if (auto jdk = jdk_in(folder, "JAVA_HOME names it")) return *jdk;
  if (auto jdk = jdk_of(folder / "bin/java", "$JAVA_HOME/bin/java leads to it")) return *jdk;

  if (trim(java_home) != java_home) {
    return error("JAVA_HOME is '", trim(java_home), "' with a space or a line ending beside it, ",
                 "as from a file saved with CRLF. Remove that.");
  }
  const char* const fault =
      has(folder) ? "holds no JDK: it has neither lib/libjava.so nor jre/lib/*/libjava.so"
                  : "does not exist or cannot be read";
  return error("JAVA_HOME is '", java_home, "', which ", fault, ". ", kWhatToDo,
               " Or unset it, to use the java on PATH.");
}

Result<Jdk> jdk_on_path(std::string_view path, const fs::path& self) {
  for (const std::string_view folder : split(path, ':')) {
    const fs::path java = fs::path(folder.empty() ? "." : folder) / "java";
    std::error_code failure;
    if (!fs::is_regular_file(java, failure) || access(java.c_str(), X_OK) != 0) continue;
    if (is_ours(java, self)) continue;
    if (auto jdk = jdk_of(java, concat(java.native(), " on PATH leads to it"))) return *jdk;
    // To go on to the next would be to run another JDK than a version manager's script would.
    return error("the java on PATH, '", java.native(), "', is not part of a JDK. ", kWhatToDo);
  }
  return error("found no JDK: JAVA_HOME is not set, and no JDK's java is on PATH, which is '", path,
               "'. Install one, such as the package default-jdk. ", kWhatToDo);
}

Result<Jdk> find_jdk() {
  const std::string_view java_home = os::variable("JAVA_HOME").value_or("");
  if (!java_home.empty()) return jdk_at(java_home);
  return jdk_on_path(os::variable("PATH").value_or("/bin:/usr/bin"), "/proc/self/exe");
}

}  // namespace hotprims::launcher
