#include "prims/base/log.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <tuple>

namespace hotprims::log {
namespace {

int log_file = -1;

void write_line(int file, std::string_view line) {
  const std::string text = concat("hotprims: ", line, "\n");
  std::ignore = ::write(file, text.data(), text.size());  // There is nowhere to report a failure.
}

}  // namespace

Result<void> open(const std::string& path) {
  log_file = path.empty() ? STDERR_FILENO
                          : ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (log_file < 0) return error("cannot open the log '", path, "': ", std::strerror(errno));
  return success();
}

bool is_open() { return log_file >= 0; }

void note(std::string_view line) {
  if (is_open()) write_line(log_file, line);
}

void warn(std::string_view line) { write_line(STDERR_FILENO, line); }

}  // namespace hotprims::log
