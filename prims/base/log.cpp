#include "prims/base/log.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <tuple>

namespace hotprims::log {
namespace {

constinit Output notes;

void write_line(int file, std::string_view line) {
  const std::string text = concat("hotprims: ", line, "\n");
  std::ignore = ::write(file, text.data(), text.size());  // There is nowhere to report a failure.
}

}  // namespace

Result<void> Output::open(const std::string& path, std::string_view what) {
  if (!path.empty()) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0) return error("cannot open ", what, " '", path, "': ", std::strerror(errno));
    if (own_file_ < 0) {
      own_file_ = file;
    } else {
      dup3(file, own_file_, O_CLOEXEC);
      close(file);
    }
  }
  file_ = path.empty() ? STDERR_FILENO : own_file_;
  return success();
}

void Output::write(std::string_view line) const {
  if (is_open()) write_line(file_, line);
}

Result<void> open(const std::string& path) { return notes.open(path, "the log"); }

bool is_open() { return notes.is_open(); }

void note(std::string_view line) { notes.write(line); }

void warn(std::string_view line) { write_line(STDERR_FILENO, line); }

}  // namespace hotprims::log
