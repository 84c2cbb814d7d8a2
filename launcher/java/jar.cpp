#include "launcher/java/jar.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

namespace hotprims::launcher {

Result<void> check_jar(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return error("Error: Unable to access jarfile ", path);

  // A zip archive is known by its last record, which only a comment may follow. Its start may be
  // anything, such as a shell script.
  constexpr off_t kLongestLastRecord = 22 + 0xFFFF;
  std::string tail(kLongestLastRecord, '\0');
  const off_t from = std::max<off_t>(0, lseek(file, 0, SEEK_END) - kLongestLastRecord);
  const bool is_zip =
      pread(file, tail.data(), tail.size(), from) > 0 && tail.find("PK\5\6") != std::string::npos;
  close(file);
  if (!is_zip) return error("Error: Invalid or corrupt jarfile ", path);
  return success();
}

}  // namespace hotprims::launcher
