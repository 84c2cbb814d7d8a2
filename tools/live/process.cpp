#include "tools/live/process.hpp"

#include <algorithm>
#include <cstdlib>

#include "prims/os/file.hpp"

namespace hotprims::live {
namespace {

namespace fs = std::filesystem;

// The values on a line of /proc/PID/status.
std::vector<std::string_view> values_of(std::string_view name, std::string_view status) {
  for (const std::string_view line : split(status, '\n')) {
    if (line.starts_with(concat(name, ":\t"))) return split(line.substr(name.size() + 2), '\t');
  }
  return {""};
}

std::int64_t effective_id(std::string_view name, std::string_view status) {
  const auto values = values_of(name, status);
  return values.size() > 1 ? parse_integer(values[1]).value_or(-1) : -1;
}

}  // namespace

Result<Process> Process::find(pid_t pid) {
  Process process{.pid = pid, .own_pid = pid, .user = 0, .group = 0, .has_hotprims = false};
  if (process.has_ended()) return error("there is no process ", pid);
  const std::string status = process.read("status");
  if (const auto leader = values_of("Tgid", status)[0]; leader != concat(pid)) {
    return error(pid, " is a thread. Its process is ", leader);
  }
  const auto maps = os::read_file(process.path("maps"));
  if (!maps) {
    return error("may not look into process ", pid, ". Run this as its user and group, or as root");
  }
  if (!maps.value().contains("/libjvm.so")) return error("process ", pid, " is not a JVM");
  if (maps.value().contains("/libj9vm")) return error("process ", pid, " is OpenJ9, not HotSpot");

  process.own_pid =
      static_cast<pid_t>(parse_integer(values_of("NSpid", status).back()).value_or(pid));
  process.user = static_cast<uid_t>(effective_id("Uid", status));
  process.group = static_cast<gid_t>(effective_id("Gid", status));
  process.has_hotprims =
      maps.value().contains("/libhotprims") || maps.value().contains("/memfd:hotprims");
  return process;
}

std::vector<Process> Process::all() {
  std::vector<Process> found;
  for (const fs::path& entry : entries_of("/proc")) {
    const auto pid = parse_integer(entry.filename().native());
    if (!pid) continue;
    if (const auto process = find(static_cast<pid_t>(*pid))) found.push_back(process.value());
  }
  return found;
}

fs::path Process::path(std::string_view within) const { return concat("/proc/", pid, "/", within); }

std::string Process::read(std::string_view within) const {
  const auto text = os::read_file(path(within));
  return text ? text.value() : "";
}

// One that is on its way out has given up its memory, and has no figures for it.
bool Process::has_ended() const { return !read("status").contains("\nVmSize:"); }

bool Process::catches(int signal) const {
  const std::string mask(values_of("SigCgt", read("status"))[0]);
  return (std::strtoull(mask.c_str(), nullptr, 16) >> (signal - 1)) % 2 == 1;
}

bool Process::is_stopped() const { return values_of("State", read("status"))[0].contains("stop"); }

std::string Process::command_line() const {
  std::string line = read("cmdline");
  std::ranges::replace(line, '\0', ' ');
  return std::string(trim(line));
}

std::optional<fs::path> Process::thread_named(std::string_view name) const {
  // Linux keeps 15 bytes. Of a longer name, JDK 28 leaves out the middle, and earlier ones the end.
  const std::string start = concat(name.substr(0, 15), "\n");
  const std::string ends = name.size() > 15
                               ? concat(name.substr(0, 7), "..", name.substr(name.size() - 6), "\n")
                               : start;
  for (const fs::path& thread : entries_of(path("task"))) {
    const auto own = os::read_file(thread / "comm");
    if (own && (own.value() == start || own.value() == ends)) return thread;
  }
  return std::nullopt;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code failure;
  for (fs::directory_iterator next(folder, failure), end; !failure && next != end;
       next.increment(failure)) {
    entries.push_back(next->path());
  }
  return entries;
}

}  // namespace hotprims::live
