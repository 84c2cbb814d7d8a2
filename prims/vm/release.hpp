#pragma once

namespace hotprims::vm {

// What differs between JDK releases, beyond the rows of the native tables.
struct Release {
  int number;

  [[nodiscard]] constexpr bool has_modules() const { return number >= 9; }

  // The VM's sleep takes milliseconds, and Thread.sleep(long, int) rounds to them.
  [[nodiscard]] constexpr bool sleeps_in_millis() const { return number < 19; }

  // It rounds to the nearest, and so can end early. Later it rounds up.
  [[nodiscard]] constexpr bool rounds_sleep_to_nearest() const { return number < 12; }

  // The interrupt flag is Thread.interrupted. Before, it was in the VM's OSThread.
  [[nodiscard]] constexpr bool has_interrupted_field() const { return number >= 14; }

  // A platform thread's status and task are in Thread.holder.
  [[nodiscard]] constexpr bool has_field_holder() const { return number >= 19; }

  [[nodiscard]] constexpr const char* flag_type() const { return number < 11 ? "Flag" : "JVMFlag"; }
};

}  // namespace hotprims::vm
