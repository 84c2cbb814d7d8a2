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

Result<Output> Output::open(const std::string& path, std::string_view what) {
  Output output;
  output.file_ = path.empty()
                     ? STDERR_FILENO
                     : ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (!output.is_open()) {
    return error("cannot open ", what, " '", path, "': ", std::strerror(errno));
  }
  return output;
}

void Output::write(std::string_view line) const {
  if (is_open()) write_line(file_, line);
}

Result<void> open(const std::string& path) {
  notes = BOOST_OUTCOME_TRYX(Output::open(path, "the log"));
  return success();
}

bool is_open() { return notes.is_open(); }

void note(std::string_view line) { notes.write(line); }

void warn(std::string_view line) { write_line(STDERR_FILENO, line); }

}  // namespace hotprims::log
