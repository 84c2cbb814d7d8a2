#include "tools/classfile/modified_utf8.hpp"

#include <cstdint>

namespace hotprims::classfile {
namespace {

constexpr char16_t kReplacement = 0xFFFD;
constexpr char32_t kFirstHigh = 0xD800;
constexpr char32_t kFirstLow = 0xDC00;
constexpr char32_t kPastSurrogates = 0xE000;
constexpr char32_t kFirstPair = 0x10000;

unsigned byte_at(std::string_view text, std::size_t index) {
  return index < text.size() ? static_cast<std::uint8_t>(text[index]) : 0;
}

bool continues(unsigned byte) { return (byte & 0xC0U) == 0x80; }

// Zero if `text` does not start with a unit.
std::size_t unit_size(std::string_view text) {
  const unsigned lead = byte_at(text, 0);
  if (lead < 0x80) return 1;
  if (lead < 0xC0 || lead >= 0xF0 || !continues(byte_at(text, 1))) return 0;
  if (lead < 0xE0) return 2;
  return continues(byte_at(text, 2)) ? 3 : 0;
}

char32_t decode(std::string_view sequence) {
  if (sequence.size() == 1) return byte_at(sequence, 0);
  char32_t value = byte_at(sequence, 0) & (0x7FU >> sequence.size());
  for (std::size_t i = 1; i < sequence.size(); ++i) {
    value = value << 6U | (byte_at(sequence, i) & 0x3FU);
  }
  return value;
}

void encode(std::string& text, char32_t value, unsigned size) {
  const unsigned lead = size == 1 ? 0 : 0xFF00U >> size;
  text += static_cast<char>(lead | value >> (6 * (size - 1)));
  while (--size > 0) text += static_cast<char>(0x80U | (value >> (6 * (size - 1)) & 0x3FU));
}

unsigned standard_size(char32_t value) {
  if (value < 0x800) return value < 0x80 ? 1 : 2;
  return value < kFirstPair ? 3 : 4;
}

bool is_surrogate(char32_t value) { return value >= kFirstHigh && value < kPastSurrogates; }

// Removes a character of standard UTF-8, or else the longest start of one.
char32_t take_standard(std::string_view& text) {
  const unsigned lead = byte_at(text, 0);
  std::size_t wanted = 1;
  if (lead >= 0xC2 && lead <= 0xF4) wanted = lead < 0xE0 ? 2 : lead / 0x10 - 11;
  const unsigned second = byte_at(text, 1);
  const bool is_out_of_range = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90) ||
                               (lead == 0xF4 && second >= 0x90);
  std::size_t size = 1;
  while (!is_out_of_range && size < wanted && continues(byte_at(text, size))) ++size;
  const char32_t value = decode(text.substr(0, size));
  text.remove_prefix(size);
  const bool is_whole = size == wanted && (size > 1 || lead < 0x80);
  return is_whole && !is_surrogate(value) ? value : kReplacement;
}

}  // namespace

std::size_t well_formed_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const std::size_t size = byte_at(text, length) < 0x80 ? 1 : unit_size(text.substr(length));
    if (size == 0) break;
    length += size;
  }
  return length;
}

char16_t take_unit(std::string_view& text) {
  const std::size_t size = unit_size(text);
  const char32_t unit = size == 0 ? kReplacement : decode(text.substr(0, size));
  text.remove_prefix(size == 0 ? 1 : size);
  return static_cast<char16_t>(unit);
}

char32_t take_code_point(std::string_view& text) {
  const char32_t high = take_unit(text);
  if (high < kFirstHigh || high >= kFirstLow || text.empty()) return high;
  std::string_view rest = text;
  const char32_t low = take_unit(rest);
  if (low < kFirstLow || low >= kPastSurrogates) return high;
  text = rest;
  return kFirstPair + ((high - kFirstHigh) << 10U) + (low - kFirstLow);
}

void append_unit(std::string& text, char16_t unit) {
  encode(text, unit, unit == 0 ? 2 : standard_size(unit));
}

std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  while (!text.empty()) units += take_unit(text);
  return units;
}

std::string to_utf8(std::string_view text) {
  std::string standard;
  standard.reserve(text.size());
  while (!text.empty()) {
    std::size_t plain = 0;
    while (plain < text.size() && byte_at(text, plain) < 0x80) ++plain;
    standard += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    char32_t value = take_code_point(text);
    if (is_surrogate(value)) value = '?';
    encode(standard, value, standard_size(value));
  }
  return standard;
}

std::string from_utf8(std::string_view text) {
  std::string modified;
  while (!text.empty()) {
    char32_t value = take_standard(text);
    if (value >= kFirstPair) {
      append_unit(modified, static_cast<char16_t>(kFirstHigh + ((value - kFirstPair) >> 10U)));
      value = kFirstLow + (value & 0x3FFU);
    }
    append_unit(modified, static_cast<char16_t>(value));
  }
  return modified;
}

}  // namespace hotprims::classfile
