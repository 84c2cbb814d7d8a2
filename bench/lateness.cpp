#include "bench/lateness.hpp"

#include <algorithm>
#include <vector>

#include "prims/os/clock.hpp"

namespace hotprims::bench {

void measure_lateness(benchmark::State& state, const std::function<void(Nanos)>& wait) {
  const Nanos length = state.range(0) * 1us;
  std::vector<Nanos> lateness;
  lateness.reserve(static_cast<std::size_t>(state.max_iterations));
  while (state.KeepRunning()) {
    const Nanos start = os::now();
    wait(length);
    lateness.push_back(os::now() - start - length);
  }
  std::sort(lateness.begin(), lateness.end());
  const auto micros_at = [&](std::size_t percent) {
    return ratio(lateness[(lateness.size() - 1) * percent / 100], 1us);
  };
  state.counters["late_least_us"] = micros_at(0);
  state.counters["late_median_us"] = micros_at(50);
  state.counters["late_p90_us"] = micros_at(90);
  state.counters["late_p99_us"] = micros_at(99);
}

void for_each_length(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("us")->Arg(50)->Arg(1000)->Arg(10'000);
  benchmark->UseRealTime()->Unit(benchmark::kMicrosecond);
}

}  // namespace hotprims::bench
