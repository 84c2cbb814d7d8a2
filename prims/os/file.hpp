#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "prims/base/result.hpp"

namespace hotprims::os {

// The whole of a file, even one under /proc, which does not know its size. One of more than
// `limit` bytes is refused.
Result<std::string> read_file(const std::string& path, std::size_t limit = SIZE_MAX);

}  // namespace hotprims::os
