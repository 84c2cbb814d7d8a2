#pragma once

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

  Refusal bar_to_hand_offs = Refusal::kLoad;  // or kQuota, or kNone
};

// One look at the machine.
struct LoadReading {
  os::CpuSample cpu;
  Nanos spent{};                // on precision by this process, as a running total
  Nanos handing_off{};          // the same, of all the CPU of threads that hand off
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
