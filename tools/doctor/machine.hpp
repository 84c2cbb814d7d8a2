#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prims/base/time.hpp"
#include "prims/os/cpu_load.hpp"

// What on this machine can limit the precision of a wait.
namespace hotprims::doctor {

struct Check {
  std::string name;
  std::string found;
  std::string advice;  // empty unless it is a limit here
};

struct IdleState {
  std::string name;
  Nanos exit_latency;
};

struct Machine {
  std::string clock_source;
  Nanos clock_read{};
  Nanos timer_resolution{};
  std::optional<IdleState> deepest_idle_state;
  Nanos timer_slack{};
  os::CpuSample cpu;
  os::CpuTicks ticks;  // of all cores
};

// `root` stands for the top of the file system.
Machine read_machine(const std::string& root = "");

// The two were read before and after the measurement.
std::vector<Check> check_machine(const Machine& before, const Machine& after);

}  // namespace hotprims::doctor
