// hotprims-bench: sleep precision and yield, natively and through the JDK of JAVA_HOME or PATH.

#include <benchmark/benchmark.h>

BENCHMARK_MAIN();
