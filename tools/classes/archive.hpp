#pragma once

#include "tools/classes/source.hpp"

// Jars, other zip files and jmods. The zip data may follow a launch script.
namespace hotprims::classes {

Result<SourcePtr> open_archive(const std::string& path);

// One that is in memory, because it was within another.
Result<SourcePtr> open_archive(const std::string& display_name, Bytes bytes);

}  // namespace hotprims::classes
