#include "prims/os/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace hotprims::os {

Result<std::string> read_file(const std::string& path, std::size_t limit) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return error("cannot open ", path, ": ", std::strerror(errno));

  constexpr std::size_t kChunk = 4096;
  std::string text;
  std::size_t size = 0;
  ssize_t got = 0;
  do {
    size += static_cast<std::size_t>(got);
    text.resize(size + kChunk);
    got = TEMP_FAILURE_RETRY(read(file, text.data() + size, kChunk));
  } while (got > 0 && size <= limit);
  const int failure = errno;
  close(file);

  if (got < 0) return error("cannot read ", path, ": ", std::strerror(failure));
  if (size > limit) return error(path, " is larger than ", limit, " bytes");
  text.resize(size);
  return text;
}

}  // namespace hotprims::os
