#include "tools/classes/manifest.hpp"

#include <strings.h>

namespace hotprims::classes {
namespace {

constexpr std::uint64_t kLargestManifest = std::uint64_t{64} << 20U;

// A line may end in CR, LF or both.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

}  // namespace

std::optional<std::string> manifest_attribute(const Source& source, std::string_view name) {
  const auto entry = source.find("META-INF/MANIFEST.MF", 0);
  if (!entry || entry->size > kLargestManifest) return std::nullopt;
  const auto bytes = entry->read();
  if (!bytes) return std::nullopt;

  const std::string start = concat(name, ": ");
  std::string_view rest = classfile::as_text(bytes.value());
  std::optional<std::string> value;
  for (std::string line; !(line = take_line(rest)).empty();) {
    while (rest.starts_with(' ')) line += take_line(rest).substr(1);
    if (strncasecmp(line.c_str(), start.c_str(), start.size()) == 0) {
      value = line.substr(start.size());
    }
  }
  return value;
}

}  // namespace hotprims::classes
