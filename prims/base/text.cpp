#include "prims/base/text.hpp"

#include <charconv>
#include <cmath>

namespace hotprims {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const auto first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string hex(std::uint64_t number, std::size_t width, Letters letters) {
  const char* const digits = letters == Letters::kLower ? "0123456789abcdef" : "0123456789ABCDEF";
  std::string text;
  for (; number > 0 || text.size() < width; number /= 16) text.insert(0, 1, digits[number % 16]);
  return text;
}

std::string decimal(double number) {
  const auto tenths = (static_cast<std::int64_t>(std::abs(number) * 20) + 1) / 2;
  return concat(number < 0 && tenths > 0 ? "-" : "", tenths / 10, ".", tenths % 10);
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    const bool is_c1_control = byte == 0xC2 && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    if (is_c1_control) byte = static_cast<unsigned char>(text[++i]);
    if (is_c1_control || byte < ' ' || byte == 0x7F || byte == '"' || byte == '\\') {
      safe += "\\x" + hex(byte, 2);
    } else {
      safe += text[i];
    }
  }
  return safe;
}

std::string to_standard_utf8(std::string_view modified) {
  // The ten bits of the surrogate that `text` starts with, if it is of that half.
  const auto surrogate = [](std::string_view text, int half) -> std::optional<int> {
    if (text.size() < 3 || text[0] != '\xED' || (text[1] & 0xF0) != half) return std::nullopt;
    return (text[1] & 0x0F) << 6 | (text[2] & 0x3F);
  };
  constexpr int kHigh = 0xA0;
  constexpr int kLow = 0xB0;

  std::string text;
  while (!modified.empty()) {
    std::size_t taken = 1;
    const auto high = surrogate(modified, kHigh);
    if (const auto low = high ? surrogate(modified.substr(3), kLow) : std::nullopt) {
      const int code = 0x10000 + (*high << 10 | *low);
      text += static_cast<char>(0xF0 | code >> 18);
      for (const int shift : {12, 6, 0}) text += static_cast<char>(0x80 | (code >> shift & 0x3F));
      taken = 6;
    } else if (high || surrogate(modified, kLow)) {
      text += "\uFFFD";
      taken = 3;
    } else if (modified.starts_with("\xC0\x80")) {
      text += '\0';
      taken = 2;
    } else {
      text += modified[0];
    }
    modified.remove_prefix(taken);
  }
  return text;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, failure] = std::from_chars(text.data(), end, value);
  if (failure != std::errc{} || stop != end) return std::nullopt;
  return value;
}

}  // namespace hotprims
