#include "launcher/jdk/own_files.hpp"

#include <system_error>

namespace hotprims::launcher {

Result<std::filesystem::path> own_file(std::string_view name) {
  std::error_code failure;
  const auto self = std::filesystem::read_symlink("/proc/self/exe", failure);
  if (failure) return error("cannot read /proc/self/exe: ", failure.message(), ". Mount /proc.");
  auto file = self.parent_path().parent_path() / name;
  if (std::filesystem::exists(file, failure)) return file;
  return error(file.native(), " is missing. Keep ", self.native(),
               " in the tree that it came in, and make a link to it rather than a copy.");
}

}  // namespace hotprims::launcher
