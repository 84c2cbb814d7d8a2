#pragma once

#include <filesystem>
#include <string_view>

#include "prims/base/result.hpp"

namespace hotprims::launcher {

// A file that comes with the running program, such as "lib/libhotprims.so". `name` starts from the
// top of the tree, in a build tree and in an installed one alike.
Result<std::filesystem::path> own_file(std::string_view name);

// Whether a path without links is that of hotprims-java, from this tree or another.
bool is_a_launcher(const std::filesystem::path& file);

}  // namespace hotprims::launcher
