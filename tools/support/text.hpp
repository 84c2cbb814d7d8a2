#pragma once

#include <string>
#include <string_view>

namespace hotprims::tools {

// Valid UTF-8, from text that may mix it with modified UTF-8 and with stray bytes.
std::string readable(std::string_view text);

// The same, with control characters as \uNNNN, so that a name can neither start a line of its own
// nor steer the terminal.
std::string printable(std::string_view text);

}  // namespace hotprims::tools
