#pragma once

#include <string>
#include <vector>

#include "prims/ledger/ledger.hpp"

namespace hotprims::observe {

// What the waits of a process have come to.
struct Status {
  ledger::Snapshot waits;
  Nanos elapsed{};      // since the accounts were opened
  Nanos watcher_cpu{};  // for reading the load
  std::vector<std::string> unmatched_patterns{};
  bool has_given_up = false;
  bool is_load_overdue = false;
};

// The report, without its first line. docs/options.md explains it.
std::string as_text(const Status& status);

}  // namespace hotprims::observe
