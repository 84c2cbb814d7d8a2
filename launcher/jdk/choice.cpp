#include "launcher/jdk/choice.hpp"

#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "launcher/jdk/child.hpp"
#include "launcher/jdk/own_files.hpp"
#include "prims/os/environment.hpp"

namespace hotprims::launcher {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSelf = "/proc/self/exe";

// The scripts that launchers above us are running, separated by colons. One may lead back to us.
constexpr const char* kAsked = "_HOTPRIMS_ASKED";

constexpr std::string_view kWhatToDo =
    "Set JAVA_HOME to the top folder of a JDK, such as /usr/lib/jvm/default-java.";

bool is_program(const fs::path& file) {
  std::error_code failure;
  return fs::is_regular_file(file, failure) && access(file.c_str(), X_OK) == 0;
}

bool is_ours(const fs::path& java, const fs::path& self) {
  std::error_code failure;
  return fs::equivalent(java, self, failure) || is_a_launcher(fs::canonical(java, failure));
}

bool is_being_asked(const fs::path& script) {
  const auto asked = split(os::variable(kAsked).value_or(""), ':');
  return std::ranges::contains(asked, script.native());
}

// Every JDK's launcher traces which VM it has chosen, and for -fullversion it starts none.
Result<Jdk> jdk_behind(const fs::path& script) {
  constexpr std::string_view kClue = "JVM path is ";
  const ChildOutcome child = BOOST_OUTCOME_TRYX(run_child(
      {.arguments = {script, "-fullversion"},
       .environment = {
           "_JAVA_LAUNCHER_DEBUG=1", "JDK_JAVA_OPTIONS", "JDK_ALTERNATE_VM", "LD_PRELOAD",
           concat(kAsked, "=", os::variable(kAsked).value_or(""), ":", script.native())}}));
  for (const std::string_view line : split(child.out, '\n')) {
    if (!line.starts_with(kClue)) continue;
    for (fs::path home(line.substr(kClue.size())); home != home.parent_path();) {
      home = home.parent_path();
      auto jdk = jdk_in(home, concat(script.native(), " on PATH runs it"));
      if (!jdk) continue;
      // As its bin/java has it, JDK 8 is the folder above its jre.
      const auto whole = jdk_in(home.parent_path(), jdk->reason);
      return whole && whole->lib == jdk->lib ? *whole : *jdk;
    }
  }
  return error("the java on PATH, '", script.native(), "', is not part of a JDK and ran none. It ",
               child.describe_end(), ". ", kWhatToDo, child.err.empty() ? "" : " It said:\n",
               trim(child.err));
}

// Start scripts make a JAVA_HOME from the path of `java`, which may be us.
bool leads_only_to_us(const fs::path& home) {
  return is_ours(home / "bin/java", kSelf) || is_ours(home / "bin/hotprims-java", kSelf);
}

}  // namespace

Result<Jdk> jdk_at(std::string_view java_home) {
  const fs::path folder(java_home);
  if (auto jdk = jdk_in(folder, "JAVA_HOME names it")) return *jdk;
  if (auto jdk = jdk_of(folder / "bin/java", "$JAVA_HOME/bin/java leads to it")) return *jdk;

  if (trim(java_home) != java_home) {
    return error("JAVA_HOME is '", trim(java_home), "' with a space or a line ending beside it, ",
                 "as from a file saved with CRLF. Remove that.");
  }
  const char* const fault =
      access(folder.c_str(), F_OK) == 0
          ? "holds no JDK: it has neither lib/libjava.so nor jre/lib/*/libjava.so"
          : "does not exist or cannot be read";
  return error("JAVA_HOME is '", java_home, "', which ", fault, ". ", kWhatToDo,
               " Or unset it, to use the java on PATH.");
}

Result<Jdk> jdk_on_path(std::string_view path, const fs::path& self) {
  // If we have taken the place of the only `java`, another tool of every JRE still leads there.
  for (const std::string_view name : {"java", "keytool"}) {
    for (const std::string_view folder : split(path, ':')) {
      const fs::path file = fs::path(folder.empty() ? "." : folder) / name;
      if (!is_program(file) || is_ours(file, self) || is_being_asked(file)) continue;
      if (auto jdk = jdk_of(file, concat(file.native(), " on PATH leads to it"))) return *jdk;
      if (name == "java") return jdk_behind(file);
    }
  }
  return error("found no JDK: JAVA_HOME names none, and no JDK's java is on PATH, which is '", path,
               "'. Install one, such as the package default-jdk. ", kWhatToDo);
}

Result<Jdk> find_jdk() {
  if (const std::string_view home = os::variable("JAVA_HOME").value_or(""); !home.empty()) {
    if (auto jdk = jdk_at(home); jdk || !leads_only_to_us(home)) return jdk;
  }
  return jdk_on_path(os::variable("PATH").value_or("/bin:/usr/bin"), kSelf);
}

}  // namespace hotprims::launcher
