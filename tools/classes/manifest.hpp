#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/classes/source.hpp"

namespace hotprims::classes {

// An attribute of the main section of the source's META-INF/MANIFEST.MF, its lines joined.
std::optional<std::string> manifest_attribute(const Source& source, std::string_view name);

}  // namespace hotprims::classes
