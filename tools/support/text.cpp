#include "tools/support/text.hpp"

#include "prims/base/text.hpp"
#include "tools/classfile/modified_utf8.hpp"

namespace hotprims::tools {

std::string readable(std::string_view text) {
  std::string modified;
  while (!text.empty()) {
    // Of UTF-8, only what takes four bytes is not modified UTF-8 as well.
    std::size_t length = classfile::well_formed_length(text);
    modified += text.substr(0, length);
    text.remove_prefix(length);
    const auto is_continuation = [](char c) { return (c & '\xc0') == '\x80'; };
    for (length = 1; length < text.size() && is_continuation(text[length]);) ++length;
    modified += classfile::from_utf8(text.substr(0, length));
    text.remove_prefix(std::min(length, text.size()));
  }
  return classfile::to_utf8(modified);
}

std::string printable(std::string_view text) {
  std::string safe;
  const std::string valid = readable(text);
  for (std::size_t i = 0; i < valid.size(); ++i) {
    auto byte = static_cast<unsigned char>(valid[i]);
    const bool is_high_control = byte == 0xC2 && static_cast<unsigned char>(valid[i + 1]) < 0xA0;
    if (is_high_control) byte = static_cast<unsigned char>(valid[++i]);
    if (byte >= ' ' && byte != 0x7F && !is_high_control) {
      safe += valid[i];
    } else {
      safe += "\\u" + hex(byte, 4);
    }
  }
  return safe;
}

}  // namespace hotprims::tools
