#pragma once

#include "tools/audit/inputs.hpp"
#include "tools/audit/report.hpp"

namespace hotprims::audit {

// A verdict for each native method on each platform that ought to have it. Reads and runs nothing.
Report check(const Inputs& inputs);

}  // namespace hotprims::audit
