#include "tools/doctor/machine.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

#include "prims/base/text.hpp"
#include "prims/os/clock.hpp"
#include "prims/os/file.hpp"
#include "prims/os/timer_slack.hpp"

namespace hotprims::doctor {
namespace {

std::string read_line(const std::string& path) {
  const auto text = os::read_file(path);
  return text ? std::string(trim(split(text.value(), '\n').front())) : "";
}

// The quickest of some batches, since any one may be preempted.
Nanos time_clock_read() {
  constexpr int kReads = 200;
  Nanos least = kForever;
  for (int batch = 0; batch < 10; ++batch) {
    const Nanos start = os::now();
    for (int i = 1; i < kReads; ++i) os::now();
    least = std::min(least, (os::now() - start) / kReads);
  }
  return least;
}

// The kernel numbers them from the lightest to the deepest.
std::optional<IdleState> deepest_idle_state(const std::string& root) {
  std::optional<IdleState> deepest;
  for (int number = 0;; ++number) {
    const std::string state = concat(root, "/sys/devices/system/cpu/cpu0/cpuidle/state", number);
    const auto micros = parse_integer(read_line(state + "/latency"));
    if (!micros) return deepest;
    if (read_line(state + "/disable") != "1") deepest = {read_line(state + "/name"), *micros * 1us};
  }
}

Check check(std::string name, std::string found, bool is_limit, std::string_view advice) {
  return {std::move(name), std::move(found), std::string(is_limit ? advice : "")};
}

std::string percent(double share) { return concat(std::lround(share * 100), "%"); }

Check check_idle_states(const std::optional<IdleState>& deepest) {
  return check(
      "idle states",
      deepest ? concat("the deepest, ", deepest->name, ", takes ", deepest->exit_latency / 1us,
                       " us to leave")
              : "none that this kernel chooses",
      deepest && deepest->exit_latency > 50us,
      "Waking from it can take longer than a wait may spin. Run `cpupower idle-set -D 50`, "
      "or raise the option spin, at a cost in power.");
}

Check check_quota(const os::CpuSample& cpu) {
  const auto tightest = std::ranges::min_element(cpu.quotas, {}, &os::CpuQuota::cores);
  const bool has_one = tightest != cpu.quotas.end();
  return check("CPU quota", has_one ? percent(tightest->cores) + " of a core" : "none",
               has_one && tightest->cores < cpu.cores,
               "Precision fades as the cgroup nears 90% of its quota, and a throttled process "
               "stands still. Raise the limit, or give it whole cores by a cpuset instead.");
}

}  // namespace

Machine read_machine(const std::string& root) {
  timespec resolution{};
  clock_getres(CLOCK_MONOTONIC, &resolution);
  return {.clock_source =
              read_line(root + "/sys/devices/system/clocksource/clocksource0/current_clocksource"),
          .clock_read = time_clock_read(),
          .timer_resolution = os::to_nanos(resolution),
          .deepest_idle_state = deepest_idle_state(root),
          .timer_slack = os::timer_slack(),
          .cpu = os::CpuSampler().sample(),
          .ticks = os::parse_cpu_ticks(read_line(root + "/proc/stat"))};
}

std::vector<Check> check_machine(const Machine& before, const Machine& after) {
  const double ticks = after.ticks.all - before.ticks.all;
  const auto share_of = [&](double os::CpuTicks::* kind) {
    return (after.ticks.*kind - before.ticks.*kind) / ticks;
  };
  const bool has_ticks = ticks > 0;
  const double stolen = has_ticks ? share_of(&os::CpuTicks::stolen) : 0;
  const double busy = has_ticks ? 1 - share_of(&os::CpuTicks::idle) : 0;
  return {
      check("clock source",
            concat(after.clock_source.empty() ? "unknown" : after.clock_source, ", ",
                   after.clock_read.count(), " ns a read"),
            after.clock_read > 200ns,
            "Each read is slow, and so is each turn of a spin. Choose tsc or kvm-clock in "
            "/sys/devices/system/clocksource, if available_clocksource has one."),
      check("timers", concat(after.timer_resolution.count(), " ns resolution"),
            after.timer_resolution > 1us,
            "A block ends only on a tick. Use a kernel with CONFIG_HIGH_RES_TIMERS, booted "
            "without highres=off."),
      check_idle_states(after.deepest_idle_state),
      check_quota(after.cpu),
      check("timer slack", concat(after.timer_slack / 1us, " us"), after.timer_slack > 50us,
            "Precise waits make up for it, but those past the budget end this late. Remove "
            "TimerSlackNSec from the service, or whatever else has raised it."),
      check("stolen time", has_ticks ? percent(stolen) : "unknown", stolen >= 0.01,
            "The hypervisor runs others on these cores, which shows in p99. Only dedicated "
            "cores help."),
      check("load", has_ticks ? percent(busy) + " of all cores" : "unknown", busy > 0.75,
            "A thread that wakes must wait for a core, and the budget is at its least. Give the "
            "thread that matters a core of its own, and name it in the option threads."),
  };
}

}  // namespace hotprims::doctor
