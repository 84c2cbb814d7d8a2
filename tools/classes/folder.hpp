#pragma once

#include "tools/classes/source.hpp"

namespace hotprims::classes {

// Listing follows links to files, but not links to folders, which may form a loop.
SourcePtr open_folder(std::string path);

// A source whose one entry is the file at `path`.
SourcePtr open_single_file(const std::string& path);

}  // namespace hotprims::classes
