#pragma once

#include <string>
#include <string_view>

#include "prims/base/result.hpp"

namespace hotprims::observe {

// Has the report written when the process exits: at the end of the file at `path`, or on standard
// error if that is empty. The engine must keep accounts.
Result<void> report_at_exit(const std::string& path);

// The JDK has looked up the native function of this name, and is about to call it.
void notice_native(std::string_view name);

}  // namespace hotprims::observe
