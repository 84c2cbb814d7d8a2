#include "launcher/java/restart.hpp"

#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "launcher/jdk/choice.hpp"
#include "prims/os/clock.hpp"
#include "prims/os/environment.hpp"

namespace hotprims::launcher {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLibraryPath = "LD_LIBRARY_PATH";

// What the first process tells the second.
constexpr const char* kTime = "_HOTPRIMS_START";
constexpr const char* kHome = "_HOTPRIMS_JDK";
constexpr const char* kReason = "_HOTPRIMS_REASON";
constexpr const char* kUsersPath = "_HOTPRIMS_LIBRARY_PATH";
constexpr const char* kName =
    "_HOTPRIMS_NAME";  // of a link or script, which ps is to go on showing

std::optional<std::string> take(const char* name) {
  std::optional<std::string> value(os::variable(name));
  unsetenv(name);
  return value;
}

void put(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

void give_environment_back() {
  if (const auto path = take(kUsersPath)) {
    put(kLibraryPath, *path);
  } else {
    unsetenv(kLibraryPath);
  }
  if (const auto name = take(kName)) prctl(PR_SET_NAME, name->c_str());
  for (const char* const name : {kTime, kHome, kReason}) unsetenv(name);
}

Result<Start> resume(const std::string& home) {
  const Nanos time(parse_integer(os::variable(kTime).value_or("")).value_or(0));
  const auto jdk = jdk_in(home, std::string(os::variable(kReason).value_or("")));
  give_environment_back();
  if (!jdk) return error("the JDK at '", home, "' has gone");
  return Start{*jdk, time, true};
}

void add_to_library_path(const Jdk& jdk) {
  const std::optional<std::string> theirs(os::variable(kLibraryPath));
  if (theirs) put(kUsersPath, *theirs);
  // The loader would take the pieces for folders of their own.
  if (jdk.lib.native().find_first_of(":;$") != std::string::npos) return;

  std::string folders = jdk.lib;
  if (const auto jli = jdk.libjli().parent_path(); jli != jdk.lib) folders += ":" + jli.native();
  if (theirs > "") folders += ":" + *theirs;
  put(kLibraryPath, folders);
}

void replace_process(char** argv) {
  std::error_code failure;
  const fs::path self = fs::read_symlink("/proc/self/exe", failure);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel's vector holds integers
  const fs::path name = fs::path(reinterpret_cast<const char*>(getauxval(AT_EXECFN))).filename();
  if (name != "hotprims-java" && name != self.filename()) put(kName, name);

  char* const typed = argv[0];
  if (fs::path(typed).filename() == "hotprims-java") argv[0] = const_cast<char*>(self.c_str());
  // Not through libc: an injector may have put its own execve there, and is not yet ready.
  syscall(SYS_execve, self.c_str(), argv, environ);
  argv[0] = typed;
}

}  // namespace

Result<Start> restart_with_jdk(char** argv) {
  if (const auto home = os::variable(kHome)) return resume(std::string(*home));

  const Nanos time = os::now();
  Jdk jdk = BOOST_OUTCOME_TRYX(find_jdk());
  put(kTime, concat(time.count()));
  put(kHome, jdk.home);
  put(kReason, jdk.reason);
  add_to_library_path(jdk);
  replace_process(argv);
  give_environment_back();
  return Start{std::move(jdk), time, false};
}

}  // namespace hotprims::launcher
