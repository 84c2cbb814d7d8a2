#include "launcher/jdk/own_files.hpp"

#include <system_error>

namespace hotprims::launcher {
namespace {

// bin/hotprims-java is a link to this. So the process is named java to whatever looks, and a script
// that follows the link finds a home with a bin/java in it.
constexpr std::string_view kLauncher = "/lib/hotprims/bin/java";

}  // namespace

bool is_a_launcher(const std::filesystem::path& file) {
  return file.native().ends_with(kLauncher) || file.filename() == "hotprims-java";
}

Result<std::filesystem::path> own_file(std::string_view name) {
  std::error_code failure;
  const auto self = std::filesystem::read_symlink("/proc/self/exe", failure);
  if (failure) return error("cannot read /proc/self/exe: ", failure.message(), ". Mount /proc.");
  const std::string& path = self.native();
  const auto tree = path.ends_with(kLauncher)
                        ? std::filesystem::path(path.substr(0, path.size() - kLauncher.size() + 1))
                        : self.parent_path().parent_path();
  auto file = tree / name;
  if (std::filesystem::exists(file, failure)) return file;
  return error(file.native(), " is missing. Keep ", self.native(),
               " in the tree that it came in, and make a link to it rather than a copy.");
}

}  // namespace hotprims::launcher
