#pragma once

#include <vector>

#include "tools/audit/platform.hpp"
#include "tools/audit/report.hpp"
#include "tools/audit/target.hpp"

namespace hotprims::audit {

// Those that a program would load by itself on the target: not the builds for other platforms, nor
// what another library brings in, nor a JDK's own.
std::vector<const PlacedLibrary*> libraries_for(const Target& target, const GivenLibraries& given);

// Adds why any of them would not load, or under --load did not.
void check_loading(const Inputs& inputs, Target& target, Report& report);

}  // namespace hotprims::audit
