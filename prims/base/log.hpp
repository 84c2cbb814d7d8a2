#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "prims/base/result.hpp"

// All that the library ever prints. Each call writes one whole line that starts with "hotprims: ".
namespace hotprims::log {

// Standard error, or the end of a file. Other threads may write while it is led elsewhere.
class Output {
 public:
  // An empty path means standard error. `what` is the file's purpose, for an error.
  Result<void> open(const std::string& path, std::string_view what);

  [[nodiscard]] bool is_open() const { return file_ >= 0; }
  void write(std::string_view line) const;

 private:
  std::atomic<int> file_ = -1;
  int own_file_ = -1;  // It is never closed, so no late write can reach a file of the program's.
};

// Sends notes to the end of the file at `path`, or to standard error if `path` is empty.
Result<void> open(const std::string& path);

bool is_open();

// Writes to the log, if one is open.
void note(std::string_view line);

// Writes to standard error.
void warn(std::string_view line);

}  // namespace hotprims::log
