#pragma once

#include <span>
#include <string_view>

namespace hotprims::javap {

// `hotprims javap`. It writes to standard output and error, and returns the exit status.
int run(std::span<const std::string_view> arguments);

}  // namespace hotprims::javap
