#include "tools/audit/jni_name.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "prims/base/text.hpp"
#include "tools/classfile/modified_utf8.hpp"

namespace hotprims::audit {
namespace {

constexpr std::string_view kEscaped = "_;[";  // as _1, _2 and _3

bool is_escape_digit(char c) { return c >= '0' && c <= '3'; }

std::optional<std::string> escape(std::string_view text) {
  std::string escaped;
  for (bool starts_part = true; !text.empty();) {
    if (starts_part && is_escape_digit(text.front())) return std::nullopt;
    const unsigned unit = classfile::take_unit(text);
    const char ascii = unit < 0x80 ? static_cast<char>(unit) : '?';
    starts_part = ascii == '/';
    if (std::isalnum(ascii) != 0) {
      escaped += ascii;
    } else if (starts_part) {
      escaped += '_';
    } else if (const std::size_t index = kEscaped.find(ascii); index != std::string_view::npos) {
      escaped += concat("_", index + 1);
    } else {
      escaped += "_0" + hex(unit, 4);
    }
  }
  return escaped;
}

// Every separator becomes a slash.
std::optional<std::string> unescape(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '_') {
      plain += text[i];
    } else if (i + 1 == text.size() || !is_escape_digit(text[i + 1])) {
      plain += '/';
    } else if (text[++i] != '0') {
      plain += kEscaped[static_cast<std::size_t>(text[i] - '1')];
    } else {
      const std::string_view digits = text.substr(i + 1, 4);
      unsigned unit = 0;
      const char* const end = digits.data() + digits.size();
      if (digits.size() < 4 || std::from_chars(digits.data(), end, unit, 16).ptr != end) {
        return std::nullopt;
      }
      classfile::append_unit(plain, static_cast<char16_t>(unit));
      i += 4;
    }
  }
  return plain;
}

}  // namespace

std::optional<std::string> short_name(std::string_view class_name, std::string_view method) {
  const auto escaped = escape(concat(class_name, "/", method));
  return escaped ? std::optional(concat("Java_", *escaped)) : std::nullopt;
}

std::optional<std::string> long_name(std::string_view class_name, std::string_view method,
                                     std::string_view descriptor) {
  const auto start = short_name(class_name, method);
  const auto parameters = escape(descriptor.substr(1, descriptor.find(')') - 1));
  return start && parameters ? std::optional(concat(*start, "__", *parameters)) : std::nullopt;
}

std::optional<ExportName> parse_export(std::string_view symbol) {
  auto plain = symbol.starts_with("Java_") ? unescape(symbol.substr(5)) : std::nullopt;
  if (!plain) return std::nullopt;
  ExportName name;
  if (const std::size_t end = plain->find("//"); end != std::string::npos) {
    name.parameters = plain->substr(end + 2);
    plain->resize(end);
  }
  const std::size_t slash = plain->rfind('/');
  if (slash == std::string::npos) return std::nullopt;
  name.class_name = plain->substr(0, slash);
  name.method = plain->substr(slash + 1);
  return name;
}

bool is_jdk_class(std::string_view class_name) {
  constexpr std::array kPackages{"java/",
                                 "javax/",
                                 "jdk/",
                                 "sun/",
                                 "com/sun/demo/",
                                 "com/sun/java/",
                                 "com/sun/imageio/",
                                 "com/sun/management/",
                                 "com/sun/media/",
                                 "com/sun/security/",
                                 "org/graalvm/compiler/"};
  return std::ranges::any_of(
      kPackages, [class_name](const char* package) { return class_name.starts_with(package); });
}

std::string_view package_of(std::string_view class_name) {
  return class_name.substr(0, class_name.rfind('/') + 1);
}

std::string_view simple_name(std::string_view class_name) {
  return class_name.substr(class_name.rfind('/') + 1);
}

}  // namespace hotprims::audit
