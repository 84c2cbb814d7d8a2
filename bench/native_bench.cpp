// The wait engine and yield with no VM, beside what libc offers.

#include <thread>

#include <benchmark/benchmark.h>

#include "bench/lateness.hpp"
#include "prims/os/timer_slack.hpp"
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

BENCHMARK(nanosleep)->Name("native/nanosleep")->Apply(for_each_length);
BENCHMARK(nanosleep_without_slack)->Name("native/nanosleep_without_slack")->Apply(for_each_length);
BENCHMARK(engine)->Name("native/hotprims")->Apply(for_each_length);
BENCHMARK(yield)->Name("native/yield")->ArgName("fast")->Arg(0)->Arg(1);

}  // namespace
}  // namespace hotprims::bench
