#include "launcher/java/library_path.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string>

#include "prims/os/environment.hpp"

namespace hotprims::launcher {
namespace {

constexpr const char* kLibraryPath = "LD_LIBRARY_PATH";

// Holds "START/NAME/", and then "=VALUE" if the user had set the path. NAME is the process's name,
// as ps shows it, which comes from a file's name and so has no slash.
constexpr const char* kRestart = "_HOTPRIMS_RESTART";

}  // namespace

void restart_with_libraries_of(const Jdk& jdk, char** argv, Nanos start) {
  // The loader would take the pieces for folders of their own.
  if (jdk.lib.native().find_first_of(":;$") != std::string::npos) return;

  std::string folders = jdk.lib;
  if (const auto jli = jdk.libjli().parent_path(); jli != jdk.lib) folders += ":" + jli.native();
  const auto theirs = os::variable(kLibraryPath);
  if (theirs > "") folders += concat(":", *theirs);

  std::array<char, 16> name{};
  prctl(PR_GET_NAME, name.data());
  const std::string note =
      concat(start.count(), "/", name.data(), "/", theirs ? "=" : "", theirs.value_or(""));
  setenv(kRestart, note.c_str(), 1);
  setenv(kLibraryPath, folders.c_str(), 1);
  execv("/proc/self/exe", argv);
  resume_after_restart();
}

std::optional<Nanos> resume_after_restart() {
  const std::string note(os::variable(kRestart).value_or(""));
  const auto fields = split(note, '/');
  if (fields.size() < 3) return std::nullopt;
  const std::string theirs = note.substr(fields[0].size() + fields[1].size() + 2);

  unsetenv(kRestart);
  if (theirs.empty()) {
    unsetenv(kLibraryPath);
  } else {
    setenv(kLibraryPath, &theirs[1], 1);
  }
  prctl(PR_SET_NAME, std::string(fields[1]).c_str());
  return Nanos(parse_integer(fields[0]).value_or(0));
}

}  // namespace hotprims::launcher
