#pragma once

#include <span>
#include <string>
#include <vector>

#include "native/registry/table.hpp"
#include "prims/base/result.hpp"

namespace hotprims::native {

// A native method as the running VM has it.
struct VmRow {
  std::string name;
  std::string descriptor;
  void* function;
};

struct Match {
  const Row* row;
  void* stock_function;
};

// Pairs the table's rows for `release` with the VM's. A method that only one side has is left as it
// is. Fails, naming the method, if the VM lacks one that we need.
Result<std::vector<Match>> match_rows(const Table& table, int release,
                                      std::span<const VmRow> vm_rows);

}  // namespace hotprims::native
