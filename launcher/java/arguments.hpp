#pragma once

#include <optional>
#include <string_view>

#include "launcher/java/dialect.hpp"
#include "launcher/java/options.hpp"
#include "prims/base/result.hpp"

namespace hotprims::launcher {

// The whole command line: the words of `variable`, which is $JDK_JAVA_OPTIONS, and then `typed`.
// Up to the program's own arguments, each @file gives way to what it holds, and the one argument
// that the kernel makes of a #! line's "--source 17 ..." is split. An error is in the JDK's words.
Result<Arguments> expand_arguments(const Arguments& typed, std::optional<std::string_view> variable,
                                   Dialect dialect, Warnings& warnings);

}  // namespace hotprims::launcher
