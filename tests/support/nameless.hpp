#pragma once

#include "prims/wait/wait.hpp"

namespace hotprims::testing {

// A waiting thread of which nothing is known.
struct Nameless final : wait::Caller {
  bool awaits_future() override { return false; }
  Name name() override { return {}; }
};

}  // namespace hotprims::testing
