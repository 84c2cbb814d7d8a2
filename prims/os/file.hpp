#pragma once

#include <string>

#include "prims/base/result.hpp"

namespace hotprims::os {

// The whole of a file, even one under /proc, which does not know its size.
Result<std::string> read_file(const std::string& path);

}  // namespace hotprims::os
