#pragma once

#include <cstdlib>
#include <optional>
#include <string_view>

namespace hotprims::os {

inline std::optional<std::string_view> variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? std::optional<std::string_view>(value) : std::nullopt;
}

}  // namespace hotprims::os
