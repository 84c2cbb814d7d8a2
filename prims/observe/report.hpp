#pragma once

#include <string>
#include <string_view>

#include "prims/base/result.hpp"

namespace hotprims::observe {

// The report is to go at the end of the file at `path`, or on standard error if that is empty.
Result<void> open_report(const std::string& path);

// Has the report, if one is open, written when the process exits. The engine must keep accounts.
void report_at_exit();

// The JDK has looked up the native function of this name, and is about to call it.
void notice_native(std::string_view name);

}  // namespace hotprims::observe
