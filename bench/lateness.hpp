#pragma once

#include <functional>

#include <benchmark/benchmark.h>

#include "prims/base/time.hpp"

namespace hotprims::bench {

// Has each iteration wait for the benchmark's argument, in microseconds, and reports percentiles of
// lateness and the CPU for one wait as counters.
void measure_lateness(benchmark::State& state, const std::function<void(Nanos)>& wait);

// Sets a benchmark up for measure_lateness.
void for_each_length(benchmark::internal::Benchmark* benchmark);

}  // namespace hotprims::bench
