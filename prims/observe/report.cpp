#include "prims/observe/report.hpp"

#include <unistd.h>

#include <cstdlib>

#include "prims/base/log.hpp"
#include "prims/observe/report_text.hpp"
#include "prims/wait/engine.hpp"

namespace hotprims::observe {
namespace {

constinit log::Output output;
pid_t owner = 0;
Nanos started_at{};

Status take_status() {
  wait::Engine& engine = wait::engine();
  return {.waits = engine.ledger().snapshot(),
          .elapsed = os::now() - started_at,
          .watcher_cpu = engine.load_watcher().cpu_time(),
          .unmatched_patterns = engine.ledger().unmatched_patterns(engine.config()),
          .has_given_up = engine.has_given_up(),
          .is_load_overdue = engine.policy().budget().is_load_overdue()};
}

}  // namespace

Result<void> open_report(const std::string& path) {
  output = BOOST_OUTCOME_TRYX(log::Output::open(path, "the report"));
  return success();
}

void report_at_exit() {
  if (!output.is_open()) return;
  owner = getpid();
  started_at = os::now();
  std::atexit([] {
    if (getpid() != owner) return;  // A child of fork has the ledger too, perhaps locked for good.
    output.write(concat("timed waits of process ", owner, "\n", as_text(take_status())));
  });
}

}  // namespace hotprims::observe
