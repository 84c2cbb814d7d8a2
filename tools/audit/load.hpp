#pragma once

#include <chrono>
#include <filesystem>

#include "tools/audit/inputs.hpp"

namespace hotprims::audit {

// Runs the JNI_OnLoad of each library that is for this machine, in a child VM of its own, and notes
// in `inputs` what came of it. Fails only if no VM can be started.
Result<void> load_libraries(Inputs& inputs, const std::filesystem::path& scratch,
                            std::chrono::seconds timeout);

}  // namespace hotprims::audit
