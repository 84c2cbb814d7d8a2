#pragma once

#include "prims/base/result.hpp"
#include "tools/audit/inputs.hpp"

namespace hotprims::audit {

// With a `scratch` folder, what a VM could not load from where it lies is copied there.
Result<Inputs> read_inputs(std::span<const std::string> paths,
                           std::span<const std::string> libraries,
                           const std::optional<std::filesystem::path>& scratch);

}  // namespace hotprims::audit
