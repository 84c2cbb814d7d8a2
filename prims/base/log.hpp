#pragma once

#include <string>
#include <string_view>

#include "prims/base/result.hpp"

// All that the library ever prints. Each call writes one whole line that starts with "hotprims: ".
namespace hotprims::log {

// Sends notes to the end of the file at `path`, or to standard error if `path` is empty.
Result<void> open(const std::string& path);

bool is_open();

// Writes to the log, if one is open.
void note(std::string_view line);

// Writes to standard error.
void warn(std::string_view line);

}  // namespace hotprims::log
