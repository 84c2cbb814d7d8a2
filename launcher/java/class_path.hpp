#pragma once

#include <string>
#include <string_view>

namespace hotprims::launcher {

// Replaces each entry like "lib/*" with the jars in that folder, in the folder's own order. The VM
// does not do this: it is the launcher's job.
std::string expand_wildcards(std::string_view class_path);

}  // namespace hotprims::launcher
