#pragma once

#include <string>
#include <vector>

#include "tools/audit/library.hpp"

namespace hotprims::audit {

// One row that a library gave to RegisterNatives.
struct Registration {
  std::string class_name;
  TableRow row;
  bool was_accepted = false;
};

// What came of running a library's JNI_OnLoad.
struct Loaded {
  enum class End { kReturned, kFailed, kNotRun };

  End end = End::kNotRun;
  std::string trouble;  // why it failed or was not run
  std::vector<Registration> registrations;
};

}  // namespace hotprims::audit
