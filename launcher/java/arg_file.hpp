#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "launcher/java/dialect.hpp"

namespace hotprims::launcher {

// The arguments in the text of an @argfile. Every text has a meaning, so this cannot fail.
//
// White space parts them, and # starts a comment. Quotes of either kind keep white space and #, and
// close at the end of the line. Only within them does a backslash escape, or join the next line on.
// The text is bytes: a byte-order mark is part of the first argument, as it is for `java`.
std::vector<std::string> split_arg_file(std::string_view text, Dialect dialect);

}  // namespace hotprims::launcher
