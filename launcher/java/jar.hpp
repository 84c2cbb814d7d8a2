#pragma once

#include <string>

#include "prims/base/result.hpp"

namespace hotprims::launcher {

// Refuses a file that cannot be read or is no zip archive, in the words of the JDK's launcher.
Result<void> check_jar(const std::string& path);

}  // namespace hotprims::launcher
