#pragma once

#include <set>
#include <span>
#include <vector>

#include "tools/audit/inputs.hpp"

// A RegisterNatives table does not say which class it is for. A row is taken to be for a class that
// declares it and that the library names. Its neighbours decide between several.
namespace hotprims::audit {

using ClassSet = std::set<const NativeClass*>;

struct RowOwners {
  std::vector<const NativeClass*> classes;
  bool fits_unnamed_class = false;
};

// For each row of each run.
std::vector<std::vector<RowOwners>> find_owners(std::span<const RowRun> runs,
                                                std::span<const NativeClass> classes,
                                                const ClassSet& named);

}  // namespace hotprims::audit
