// The wait engine and yield with no VM, beside nanosleep and the ways to improve on it.

#include <thread>

#include <benchmark/benchmark.h>

#include "bench/lateness.hpp"
#include "prims/os/scheduler.hpp"
#include "prims/os/timer_slack.hpp"
#include "prims/report/report.hpp"
#include "prims/thread/settings.hpp"
#include "prims/thread/yield.hpp"
#include "prims/wait/engine.hpp"

namespace hotprims::bench {
namespace {

void nanosleep(benchmark::State& state) {
  measure_lateness(state, [](Nanos length) { std::this_thread::sleep_for(length); });
}

void nanosleep_without_slack(benchmark::State& state) {
  const os::NoTimerSlack no_slack;
  nanosleep(state);
}

// Sleeps until `margin` before the end, as Rust's spin_sleep does, and spins for the rest.
void spinning(benchmark::State& state, Nanos margin) {
  measure_lateness(state, [margin](Nanos length) {
    const auto deadline = wait::Deadline::after(length);
    if (length > margin) std::this_thread::sleep_for(length - margin);
    while (!deadline.has_passed()) os::spin_pause();
  });
}

void engine(benchmark::State& state) {
  measure_lateness(state, [](Nanos length) {
    wait::PreciseWait wait(wait::Deadline::after(length));
    wait::Doorbell bell(&wait);
    wait.finish(bell);
  });
}

void yield(benchmark::State& state) {
  prims::configure({.fast_yield = state.range(0) != 0, .thread_patterns = {}});
  while (state.KeepRunning()) prims::yield();
}

// What each wait pays for the option `report` while that is off.
void report_off(benchmark::State& state) {
  const auto deadline = wait::Deadline::after(1ms);
  while (state.KeepRunning()) {
    const report::Tally tally(report::Kind::kSleep, deadline, [] { return ""; });
    benchmark::ClobberMemory();
  }
}

BENCHMARK(nanosleep)->Name("native/stock")->Apply(for_each_length);
BENCHMARK(nanosleep_without_slack)->Name("native/TimerSlack=1")->Apply(for_each_length);
BENCHMARK_CAPTURE(spinning, margin, 125us)->Name("native/fixed margin")->Apply(for_each_length);
BENCHMARK_CAPTURE(spinning, pure, kForever)->Name("native/pure spin")->Apply(for_each_length);
BENCHMARK(engine)->Name("native/hotprims")->Apply(for_each_length);
BENCHMARK(report_off)->Name("native/report off");
BENCHMARK(yield)->Name("native/yield")->ArgName("fast")->Arg(0)->Arg(1);

}  // namespace
}  // namespace hotprims::bench
