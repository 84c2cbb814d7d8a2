#pragma once

#include <string>

#include "prims/base/result.hpp"
#include "prims/report/ledger.hpp"
#include "prims/wait/deadline.hpp"
#include "prims/wait/engine.hpp"

namespace hotprims::report {

// Starts to keep account, and has the report written when the process exits: at the end of the file
// at `path`, or on standard error if that is empty. Call it before any native is bound.
Result<void> start(const std::string& path);

// Books the wait that the calling thread makes within its scope. With no report, it costs one load.
class Tally {
 public:
  // `read_name` gives the thread's name. It is called now and then, and only here.
  template <typename ReadName>
  Tally(Kind kind, const wait::Deadline& deadline, ReadName read_name) : deadline_(deadline) {
    if (ledger == nullptr || deadline.length() <= 0ns) return;
    if (Account* const nameless = begin(kind)) ledger->rename(*nameless, read_name());
  }
  ~Tally() {
    if (totals_ != nullptr) end();
  }
  Tally(const Tally&) = delete;
  Tally& operator=(const Tally&) = delete;

 private:
  friend Result<void> start(const std::string& path);

  // Gives the thread's account if its name is due to be read.
  Account* begin(Kind kind);
  void end();

  // Never freed, since daemon threads are still waiting while the process exits.
  static inline constinit Ledger* ledger = nullptr;

  const wait::Deadline& deadline_;
  Totals* totals_ = nullptr;
  wait::Spending before_;
};

}  // namespace hotprims::report
