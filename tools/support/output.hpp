#pragma once

#include <string_view>

#include "prims/base/result.hpp"

// How every subcommand ends.
namespace hotprims::tools {

// The exit status for bad usage, bad input, or anything else that kept a tool from its job.
inline constexpr int kTrouble = 2;

// Writes "hotprims: <message>" to standard error, and returns kTrouble.
int fail(const Error& cause);

// Writes `text` to standard output and returns `status`, or fails if it cannot be written.
int finish(std::string_view text, int status = 0);

}  // namespace hotprims::tools
