#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <ctime>
#include <string>
#include <system_error>

#include "tools/classfile/bytes.hpp"

namespace hotprims::classes {

// An open file, of which any thread may read any part.
class File {
 public:
  // If it cannot be opened, its size is zero and read() says why.
  explicit File(const std::string& path)
      : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (descriptor_ < 0 || fstat(descriptor_, &status_) != 0) failure_ = errno;
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::uint64_t size() const { return static_cast<std::uint64_t>(status_.st_size); }
  [[nodiscard]] std::time_t modified() const { return status_.st_mtime; }

  [[nodiscard]] Result<classfile::Bytes> read(std::uint64_t offset, std::uint64_t count) const {
    if (failure_ != 0) return error(std::generic_category().message(failure_));
    if (offset > size() || count > size() - offset) return cut_short(size());
    classfile::Bytes bytes(count);
    for (std::size_t done = 0; done < count;) {
      const ssize_t got =
          pread(descriptor_, &bytes[done], count - done, static_cast<off_t>(offset + done));
      if (got == 0) return cut_short(offset + done);
      if (got < 0 && errno != EINTR) return error(std::generic_category().message(errno));
      if (got > 0) done += static_cast<std::size_t>(got);
    }
    return bytes;
  }

 private:
  static Error cut_short(std::uint64_t offset) {
    return classfile::error_at(offset, "the file is cut short");
  }

  int descriptor_;
  int failure_ = 0;
  struct stat status_{};
};

}  // namespace hotprims::classes
