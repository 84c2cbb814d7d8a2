#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "prims/base/time.hpp"

namespace hotprims::policy {

// The options that govern waits. One that has been given to the engine never changes: it is
// replaced whole, and each wait keeps to the one that it began under.
struct Config {
  Nanos max_spin = 50us;
  bool is_budgeted = true;
  std::optional<double> fixed_cores{};  // in place of a budget that follows the load

  // Only threads whose names match one of these glob patterns are served. Empty means all.
  std::vector<std::string> thread_patterns{};

  bool has_hand_offs = true;
  bool has_fast_yield = false;
  bool times_every_wait = false;  // for the report, where the status makes do with samples

  bool operator==(const Config&) const = default;

  [[nodiscard]] bool follows_load() const { return is_budgeted && !fixed_cores; }

  [[nodiscard]] bool refuses_heartbeats() const {
    return follows_load() && thread_patterns.empty();
  }
  [[nodiscard]] bool must_see_every_wait() const {
    return times_every_wait || has_fast_yield || !thread_patterns.empty();
  }

  [[nodiscard]] bool selects(const char* thread_name) const;
  [[nodiscard]] bool matches(std::size_t pattern, const char* thread_name) const;
};

}  // namespace hotprims::policy
