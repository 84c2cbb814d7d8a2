#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The few string helpers that we need. Streams and formatting libraries would bring locale set-up
// into a library that must run nothing at load.
namespace hotprims {

// Joins strings and integers.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<typename Part>(const Part& part) {
    if constexpr (std::integral<Part>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string_view trim(std::string_view text);

enum class Letters { kLower, kUpper };

// With zeros in front, if it has fewer digits than `width`.
std::string hex(std::uint64_t number, std::size_t width = 1, Letters letters = Letters::kLower);

// With one decimal, whatever the program's locale.
std::string decimal(double number);

// Control characters, quotes and backslashes become \xNN, so that it can neither end its line nor
// speak to a terminal.
std::string escaped(std::string_view text);

// From the VM's modified UTF-8. A surrogate with no partner becomes U+FFFD.
std::string to_standard_utf8(std::string_view modified);

// The value of `text` if all of it is one decimal integer.
std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace hotprims
