#pragma once

#include <cstdint>

#include "prims/base/time.hpp"
#include "prims/os/clock.hpp"
#include "prims/policy/plan.hpp"

// The time arguments of the natives that wait, and the request that each stands for. Each reads
// the clock as it is made, so that nothing that we do afterwards makes the wait longer.
namespace hotprims::prims {

// Of Thread.sleep.
struct SleepTime {
  std::int64_t ticks;  // as Java passed them
  Nanos tick = 1ns;    // the unit of the VM's own sleep: 1 ms before JDK 21
  Nanos rest{};        // less than a tick more
  Nanos stock_rounding{};
  Nanos start = os::now();

  [[nodiscard]] bool is_negative() const { return ticks < 0; }
  [[nodiscard]] Nanos length() const { return saturating_add(saturating_times(ticks, tick), rest); }
  [[nodiscard]] policy::Request request() const;

  // For the VM's own sleep, which is then never early.
  [[nodiscard]] std::int64_t rounded_up() const { return rest > 0ns ? ticks + 1 : ticks; }
};

// Of Unsafe.park: nanoseconds, zero meaning for ever, or else milliseconds since the epoch.
struct ParkTime {
  bool is_absolute;
  std::int64_t time;
  Nanos start = time > 0 ? os::now() : 0ns;

  [[nodiscard]] policy::Request request() const;
};

// Of Object.wait. Zero means for ever.
struct WaitTime {
  std::int64_t millis;
  Nanos start = millis > 0 ? os::now() : 0ns;

  [[nodiscard]] policy::Request request() const;
};

}  // namespace hotprims::prims
