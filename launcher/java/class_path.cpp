#include "launcher/java/class_path.hpp"

#include <filesystem>
#include <system_error>

#include "prims/base/text.hpp"

namespace hotprims::launcher {
namespace {

namespace fs = std::filesystem;

// The entry's jars, each followed by a colon. Empty if it is no wildcard, or matches nothing.
std::string jars_of(std::string_view entry) {
  std::error_code failure;
  if ((entry != "*" && !entry.ends_with("/*")) || fs::exists(entry, failure)) return "";
  const std::string_view prefix = entry.substr(0, entry.size() - 1);

  std::string jars;
  for (fs::directory_iterator file(prefix.empty() ? "." : prefix, failure);
       !failure && file != fs::directory_iterator(); file.increment(failure)) {
    const std::string name = file->path().filename();
    if ((name.ends_with(".jar") || name.ends_with(".JAR")) && !name.contains(':')) {
      jars += concat(prefix, name, ":");
    }
  }
  return jars;
}

}  // namespace

std::string expand_wildcards(std::string_view class_path) {
  std::string expanded;
  for (const std::string_view entry : split(class_path, ':')) {
    const std::string jars = jars_of(entry);
    expanded += jars.empty() ? concat(entry, ":") : jars;
  }
  expanded.pop_back();
  return expanded;
}

}  // namespace hotprims::launcher
