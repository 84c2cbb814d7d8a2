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

// What came of loading a library, and of running its JNI_OnLoad if it has one.
struct Loaded {
  enum class End {
    kReturned,
    kNotLoaded,  // by the dynamic loader
    kFailed,     // in its own code
    kNotRun,     // to its end, for a reason that may be ours
  };

  End end = End::kNotRun;
  std::string trouble;  // why it failed or was not run
  std::vector<Registration> registrations;
};

}  // namespace hotprims::audit
