#include "tools/javap/listing/java_text.hpp"

#include <utf8proc.h>

#include <array>
#include <charconv>
#include <cmath>

#include "prims/base/text.hpp"
#include "tools/classfile/modified_utf8.hpp"

namespace hotprims::javap {
namespace {

// `digits` has a point after its first, and is to be multiplied by ten to the `exponent`.
std::string place_point(std::string digits, int exponent) {
  if (exponent < -3 || exponent >= 7) return concat(digits, "E", exponent);
  digits.erase(1, 1);
  if (digits.back() == '0') digits.pop_back();
  if (exponent < 0) {
    return "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
  }
  const auto whole = static_cast<std::size_t>(exponent) + 1;
  if (digits.size() <= whole) digits.resize(whole + 1, '0');
  return digits.insert(whole, ".");
}

template <typename Number>
std::string spell(Number value) {
  if (std::isnan(value)) return "NaN";
  const std::string sign = std::signbit(value) ? "-" : "";
  value = std::abs(value);
  if (std::isinf(value)) return sign + "Infinity";
  std::array<char, 32> buffer{};
  constexpr auto kFormat = std::chars_format::scientific;
  char* end = std::to_chars(buffer.begin(), buffer.end(), value, kFormat).ptr;
  // Java gives at least two digits, and the nearest two: 4.9E-324, not 5.0E-324.
  if (buffer[1] != '.') end = std::to_chars(buffer.begin(), buffer.end(), value, kFormat, 1).ptr;
  const std::string_view text(buffer.data(), end);
  const std::size_t e = text.find('e');
  const auto exponent = static_cast<int>(parse_integer(text.substr(e + 2)).value_or(0));
  return sign +
         place_point(std::string(text.substr(0, e)), text[e + 1] == '-' ? -exponent : exponent);
}

bool is_control(char32_t c) { return c < 0x20 || (c >= 0x7F && c <= 0x9F); }

void append_escape(std::string& text, char16_t unit) {
  constexpr std::u16string_view kShort = u"\b\t\n\f\r\"'\\";
  text += '\\';
  if (const std::size_t place = kShort.find(unit); place != std::u16string_view::npos) {
    text += R"(btnfr"'\)"[place];
    return;
  }
  text += 'u' + hex(unit, 4);
}

enum class Role : std::uint8_t { kNone, kPart, kStart };

// As Character.isJavaIdentifierStart and isJavaIdentifierPart.
Role look_up_role(char32_t c) {
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(c))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL:
    case UTF8PROC_CATEGORY_SC:
    case UTF8PROC_CATEGORY_PC:
      return Role::kStart;
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_CF:
      return Role::kPart;
    case UTF8PROC_CATEGORY_CC:  // Those that are not white space.
      return c <= 0x08 || (c >= 0x0E && c <= 0x1B) || c >= 0x7F ? Role::kPart : Role::kNone;
    default:
      return Role::kNone;
  }
}

bool is_ascii_start(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '$' || c == '_';
}

}  // namespace

std::string java_number(float value) { return spell(value); }

std::string java_number(double value) { return spell(value); }

std::string escaped(std::string_view text) {
  const auto is_as_it_stands = [](char32_t c) {
    return !is_control(c) && c != '"' && c != '\'' && c != '\\';
  };
  std::size_t plain = 0;
  for (const char c : text) {
    const auto byte = static_cast<std::uint8_t>(c);
    if (byte >= 0x80 || !is_as_it_stands(byte)) break;
    ++plain;
  }
  std::string result(text.substr(0, plain));
  for (text.remove_prefix(plain); !text.empty();) {
    const char16_t unit = classfile::take_unit(text);
    (is_as_it_stands(unit) ? classfile::append_unit : append_escape)(result, unit);
  }
  return result;
}

std::string literal(std::u16string_view units, char quote) {
  std::string text(1, quote);
  for (const char16_t unit : units) {
    if (unit >= ' ' && unit <= '~' && static_cast<char>(unit) != quote && unit != '\\') {
      text += static_cast<char>(unit);
    } else {
      append_escape(text, unit);
    }
  }
  return text + quote;
}

bool is_plain_name(std::string_view name) {
  if (name.empty()) return false;
  for (bool at_start = true; !name.empty();) {
    const bool is_slash = name.front() == '/';
    if (is_ascii_start(name.front()) || (is_slash && !at_start)) {
      name.remove_prefix(1);
    } else if (look_up_role(classfile::take_code_point(name)) <
               (at_start ? Role::kStart : Role::kPart)) {
      return false;
    }
    at_start = is_slash;
  }
  return true;
}

std::string quoted_name(std::string_view name) {
  std::string text = "\"";
  for (const char c : name) {
    if (c == '\\' || c == '"' || c == '\n' || c == '\t') {
      append_escape(text, static_cast<char16_t>(c));
    } else {
      text += c;
    }
  }
  return text + '"';
}

}  // namespace hotprims::javap
