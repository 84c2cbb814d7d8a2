#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "prims/base/time.hpp"

namespace hotprims::policy {

// The longer a core idles, the deeper it sleeps and the colder its caches get. So what we learn of
// waits, we learn for each length, within a factor of two.
inline constexpr std::size_t kLengthClasses = 16;

inline std::size_t length_class(Nanos length) {
  const int doublings = std::bit_width(static_cast<std::uint64_t>(length / 6us));
  return std::min(static_cast<std::size_t>(doublings), kLengthClasses - 1);
}

}  // namespace hotprims::policy
