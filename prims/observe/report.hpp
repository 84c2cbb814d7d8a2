#pragma once

#include <string>

#include "prims/base/result.hpp"

namespace hotprims::observe {

// The report is to go at the end of the file at `path`, or on standard error if that is empty.
Result<void> open_report(const std::string& path);

// Has the report written when the process exits, if one is open by then. Call it once.
void report_at_exit();

}  // namespace hotprims::observe
