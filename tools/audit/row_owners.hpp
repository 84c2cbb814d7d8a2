#pragma once

#include <span>
#include <vector>

#include "tools/audit/class_index.hpp"

// A RegisterNatives table does not say which class it is for. A row is taken to be for a class that
// declares it and that the library names. Its neighbours decide between several.
namespace hotprims::audit {

struct RowOwners {
  std::vector<const NativeClass*> classes;
  bool fits_unnamed_class = false;
};

// For each row of each run.
std::vector<std::vector<RowOwners>> find_owners(std::span<const RowRun> runs,
                                                const ClassIndex& classes, const ClassSet& named);

}  // namespace hotprims::audit
