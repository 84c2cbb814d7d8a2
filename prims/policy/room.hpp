#pragma once

#include <limits>
#include <optional>

#include "prims/base/time.hpp"
#include "prims/os/cpu_load.hpp"
#include "prims/policy/plan.hpp"

namespace hotprims::policy {

// The CPU that the machine has to spare for spinning.
struct Room {
  // With every core busy, or the load unknown. It keeps one thread precise at 1,000 waits a second.
  static constexpr double kLeast = 0.02;

  double cores = kLeast;
  Refusal limit = Refusal::kLoad;  // or kQuota

  // For hand-offs, in cores. With none free, not even a thread that has a core to itself may spin.
  static constexpr double kNoneFree = -1;
  static constexpr double kNoQuota = std::numeric_limits<double>::max();
  double idle = kNoneFree;
  double left_of_quota = kNoQuota;
};

// One look at the machine.
struct LoadReading {
  os::CpuSample cpu;
  Nanos spent{};                // on precision by this process, as a running total
  bool found_free_core = true;  // where `cpu` has no idle time
};

// Turns readings of the load into room. That falls at once when the load rises, and grows by steps.
class RoomGauge {
 public:
  Room update(LoadReading reading);

 private:
  std::optional<LoadReading> last_;
  Room room_;
};

}  // namespace hotprims::policy
