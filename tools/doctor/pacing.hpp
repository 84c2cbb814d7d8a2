#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launcher/jdk/jdk.hpp"
#include "prims/base/result.hpp"
#include "prims/base/time.hpp"

// Measures Thread.sleep(1) and hand-offs in child JVMs, without and with hotprims by turns.
namespace hotprims::doctor {

struct Pacing {
  std::vector<Nanos> lateness;  // sorted, and not empty
  Nanos cpu{};                  // of all the sleeps

  [[nodiscard]] Nanos percentile(std::size_t percent) const {
    return lateness[(lateness.size() - 1) * percent / 100];
  }
  [[nodiscard]] Nanos cpu_each() const { return cpu / std::ssize(lateness); }
};

// Of executor.submit(task).get().
struct RoundTrips {
  std::int64_t count = 1;
  Nanos time_each{};
  Nanos cpu_each{};
  std::int64_t caught = 0;  // hand-offs, two for a trip at most, and with those of the warm-up
};

struct Measurement {
  RoundTrips stock_trips;
  RoundTrips our_trips;
  Pacing stock;
  Pacing ours;
  std::optional<std::string> why_unbound;
};

Result<Measurement> measure(const launcher::Jdk& jdk);

}  // namespace hotprims::doctor
