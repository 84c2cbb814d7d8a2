#include "prims/observe/report.hpp"

#include <link.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "prims/base/log.hpp"
#include "prims/observe/report_text.hpp"
#include "prims/wait/engine.hpp"

namespace hotprims::observe {
namespace {

constinit log::Output output;
pid_t owner = 0;
Nanos started_at{};
constinit std::atomic<bool> has_selected{false};

// Shading changes the start of the library's name, and unpacking its end.
bool has_netty_transport() {
  return dl_iterate_phdr(
             [](dl_phdr_info* library, std::size_t /*size*/, void* /*unused*/) {
               return contains(library->dlpi_name, "netty_transport_native_") ? 1 : 0;
             },
             nullptr) != 0;
}

Status take_status() {
  wait::Engine& engine = wait::engine();
  return {.waits = engine.ledger().snapshot(),
          .elapsed = os::now() - started_at,
          .watcher_cpu = engine.load_watcher().cpu_time(),
          .unmatched_patterns = engine.ledger().unmatched_patterns(engine.config()),
          .has_given_up = engine.has_given_up(),
          .is_load_overdue = engine.policy().budget().is_load_overdue(),
          .has_event_loop = has_selected || has_netty_transport()};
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

void notice_native(std::string_view name) {
  if (name == "Java_sun_nio_ch_EPoll_wait" ||
      name == "Java_sun_nio_ch_EPollArrayWrapper_epollWait") {  // on JDK 8
    has_selected = true;
  }
}

}  // namespace hotprims::observe
