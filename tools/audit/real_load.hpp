#pragma once

#include <chrono>
#include <filesystem>

#include "tools/audit/inputs.hpp"
#include "tools/audit/target.hpp"

namespace hotprims::audit {

// Loads each library that is for this machine, in a child VM of its own, runs its JNI_OnLoad if it
// has one, and notes in `inputs` what came of it. Fails only if no VM can be started.
Result<void> load_libraries(Inputs& inputs, const Target& this_machine,
                            const std::filesystem::path& scratch, std::chrono::seconds timeout);

}  // namespace hotprims::audit
