#pragma once

#include <filesystem>
#include <string_view>

#include "prims/base/result.hpp"

namespace hotprims::launcher {

// A file that comes with the running program, such as "lib/libhotprims.so". `name` starts from the
// folder above the program's own, in a build tree and in an installed one alike.
Result<std::filesystem::path> own_file(std::string_view name);

}  // namespace hotprims::launcher
