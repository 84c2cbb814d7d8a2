#include "prims/observe/report.hpp"

#include <unistd.h>

#include <cstdlib>

#include "prims/base/log.hpp"
#include "prims/observe/status.hpp"

namespace hotprims::observe {
namespace {

constinit log::Output output;
pid_t owner = 0;

}  // namespace

Result<void> open_report(const std::string& path) { return output.open(path, "the report"); }

void report_at_exit() {
  owner = getpid();
  std::atexit([] {
    // A child of fork has the ledger too, perhaps locked for good.
    if (!output.is_open() || getpid() != owner) return;
    output.write(
        concat("timed waits of process ", owner, "\n", as_report(take_status(Span::kSinceBound))));
  });
}

}  // namespace hotprims::observe
