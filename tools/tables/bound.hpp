#pragma once

#include <string>
#include <vector>

#include "launcher/jdk/jdk.hpp"
#include "native/registry/table.hpp"
#include "prims/base/result.hpp"

namespace hotprims::tables {

struct BoundMethod {
  std::string name;
  std::string descriptor;
  native::Role role;
  std::string library;  // the file that holds its function; empty until the VM has linked it
};

struct BoundClass {
  std::string name;
  std::vector<BoundMethod> methods;
};

struct BoundVm {
  int release;  // by its own account
  std::vector<BoundClass> classes;
};

// Starts the JDK's VM in this process, with libhotprims.so in place, and asks it what each native
// of Thread, Object and Unsafe is bound to. A process can do this once.
Result<BoundVm> bound_natives(const launcher::Jdk& jdk);

}  // namespace hotprims::tables
