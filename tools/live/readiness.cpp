#include "tools/live/readiness.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "prims/os/deadline.hpp"
#include "prims/os/file.hpp"

namespace hotprims::live {
namespace {

namespace fs = std::filesystem;

constexpr Nanos kTimeToStart = 3s;
constexpr std::size_t kLargestFile = 16 << 20;

// Empty unless it is an ordinary file. The path is as the process would read it.
std::string read_its_file(const Process& process, std::string_view path) {
  const fs::path file = process.path(concat(path.starts_with('/') ? "root" : "cwd/", path));
  std::error_code failure;
  if (!fs::is_regular_file(file, failure)) return "";
  const auto text = os::read_file(file, kLargestFile);
  return text ? text.value() : "";
}

// By the VM's own account, in the counters that jps reads. A program can turn those off.
std::optional<bool> counters_allow_attach(const Process& process) {
  constexpr std::string_view kName = "sun.rt.jvmCapabilities";
  const std::string maps = process.read("maps");
  for (const std::string_view line : split(maps, '\n')) {
    if (!line.contains("/hsperfdata_") || !line.ends_with(concat("/", process.own_pid))) continue;
    const std::string counters = read_its_file(process, line.substr(line.find('/')));
    const std::size_t name = counters.find(kName);
    if (name == std::string::npos) continue;
    const std::size_t value = counters.find_first_not_of('\0', name + kName.size());
    if (value != std::string::npos) return counters[value] == '1';
  }
  return std::nullopt;
}

// Its arguments and its environment, and the files of options that those name.
bool options_disable_attach(const Process& process) {
  const std::string given = process.read("cmdline") + process.read("environ");
  std::string all = given;
  for (const std::string_view argument : split(given, '\0')) {
    for (const std::string_view mark : {"@", "-XX:Flags=", "-XX:VMOptionsFile="}) {
      const std::size_t start = argument.find(mark);
      if (start == std::string_view::npos) continue;
      const std::string_view rest = argument.substr(start + mark.size());
      all += read_its_file(process, start == 0 ? rest : rest.substr(0, rest.find(' ')));
    }
  }
  return all.contains("+DisableAttachMechanism");
}

bool handles_signals(const Process& process) {
  return process.catches(SIGQUIT) && process.thread_named("Signal Dispatcher");
}

}  // namespace

Result<void> check_ready_for_signal(const Process& process) {
  const auto patience = os::Deadline::after(kTimeToStart);
  while (!handles_signals(process) && !patience.has_passed()) usleep(20'000);

  const auto allowed = counters_allow_attach(process);
  if (allowed ? !*allowed : options_disable_attach(process)) {
    return error("it runs with -XX:+DisableAttachMechanism");
  }
  if (!handles_signals(process)) {
    return error("it has no thread that handles SIGQUIT, and no attach listener");
  }
  if (process.thread_named("Attach Listener")) {
    return error("its attach listener has lost its socket, /tmp/.java_pid", process.own_pid,
                 ". On JDK 11 and later, any jcmd command makes a new one");
  }
  return success();
}

}  // namespace hotprims::live
