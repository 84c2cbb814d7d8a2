#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/audit/inputs.hpp"

namespace hotprims::audit {

struct PlacedLibrary {
  const LibraryFile* file;
  PathClaim claim;

  // Its path names one processor, and it is built for another.
  [[nodiscard]] bool is_misplaced() const;
};

// Libraries that one process would load together.
struct Platform {
  std::string name;
  std::vector<PlacedLibrary> libraries;
};

// By the system and the processor that their paths name, or else that they are built for. Those
// from --lib stand apart from those that are bundled. Two of one file name are never together.
std::vector<Platform> group_by_platform(std::span<const LibraryFile> files);

}  // namespace hotprims::audit
