#include "bench/lateness.hpp"

#include <algorithm>
#include <vector>

#include "prims/os/clock.hpp"

namespace hotprims::bench {

void measure_lateness(benchmark::State& state, const std::function<void(Nanos)>& wait) {
  const Nanos length = state.range(0) * 1us;
  std::vector<Nanos> lateness;
  lateness.reserve(static_cast<std::size_t>(state.max_iterations));
  const Nanos cpu_before = os::now(os::Clock::kProcessCpu);
  while (state.KeepRunning()) {
    const Nanos start = os::now();
    wait(length);
    lateness.push_back(os::now() - start - length);
  }
  state.counters["cpu_us"] = {ratio(os::now(os::Clock::kProcessCpu) - cpu_before, 1us),
                              benchmark::Counter::kAvgIterations};
  std::ranges::sort(lateness);
  const auto micros_at = [&](std::size_t percent) {
    return ratio(lateness[(lateness.size() - 1) * percent / 100], 1us);
  };
  state.counters["p0_us"] = micros_at(0);
  state.counters["p50_us"] = micros_at(50);
  state.counters["p90_us"] = micros_at(90);
  state.counters["p99_us"] = micros_at(99);
}

void for_each_length(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("us")->Arg(50)->Arg(1000)->Arg(10'000)->MinTime(0.4);
  benchmark->UseRealTime()->Unit(benchmark::kMicrosecond);
}

}  // namespace hotprims::bench
