#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prims/base/result.hpp"

namespace hotprims::live {

// A running HotSpot JVM, as /proc shows it.
struct Process {
  pid_t pid;
  pid_t own_pid;  // in its PID namespace
  uid_t user;
  gid_t group;
  bool has_hotprims;  // The library is loaded, and may or may not be bound.

  // Fails, saying why, for any other process, and for one that we may not look into.
  static Result<Process> find(pid_t pid);
  static std::vector<Process> all();

  [[nodiscard]] std::filesystem::path path(std::string_view within) const;

  // One of its files under /proc, or nothing if it has ended.
  [[nodiscard]] std::string read(std::string_view within) const;

  [[nodiscard]] bool has_ended() const;
  [[nodiscard]] bool catches(int signal) const;
  [[nodiscard]] bool is_stopped() const;
  [[nodiscard]] std::string command_line() const;

  // Its folder under /proc. The kernel keeps 15 bytes of a name.
  [[nodiscard]] std::optional<std::filesystem::path> thread_named(std::string_view name) const;
};

// A folder that cannot be read has none.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

}  // namespace hotprims::live
