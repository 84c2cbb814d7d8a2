#pragma once

#include <filesystem>
#include <functional>

#include "prims/base/result.hpp"

namespace hotprims::tools {

// Gives `body` a new folder under $TMPDIR, and returns what it returns. The folder is removed even
// if a signal ends this process meanwhile. The process must have one thread.
Result<int> with_scratch_folder(const std::function<int(const std::filesystem::path&)>& body);

}  // namespace hotprims::tools
