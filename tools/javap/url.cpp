#include "tools/javap/url.hpp"

#include <charconv>
#include <cstdint>

#include "prims/base/text.hpp"

namespace hotprims::javap {

std::string percent_encoded(std::string_view path) {
  constexpr std::string_view kUnsafe = "\"#%<>\\^`{|}\x7F";
  std::string text;
  for (const char c : path) {
    const auto byte = static_cast<std::uint8_t>(c);
    if (byte <= ' ' || kUnsafe.contains(c)) {
      text += "%" + hex(byte, 2, Letters::kUpper);
    } else {
      text += c;
    }
  }
  return text;
}

std::string percent_decoded(std::string_view text) {
  std::string path;
  while (!text.empty()) {
    std::uint8_t byte = 0;
    const bool is_escape =
        text.size() >= 3 && text[0] == '%' &&
        std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    path += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return path;
}

std::optional<std::string> path_of_file_url(std::string_view url) {
  for (const std::string_view start : {"file://localhost/", "file:///"}) {
    if (url.starts_with(start)) return percent_decoded(url.substr(start.size() - 1));
  }
  if (!url.starts_with("file:") || url.starts_with("file://")) return std::nullopt;
  return percent_decoded(url.substr(url.find(':') + 1));
}

}  // namespace hotprims::javap
