// The wait engine and yield with no VM, beside nanosleep and the ways to improve on it.

#include <thread>

#include <benchmark/benchmark.h>

#include "bench/lateness.hpp"
#include "prims/jvm/jvm.hpp"
#include "prims/os/scheduler.hpp"
#include "prims/os/timer_slack.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/wait.hpp"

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
    const auto deadline = os::Deadline::after(length);
    if (length > margin) std::this_thread::sleep_for(length - margin);
    while (!deadline.has_passed()) os::spin_pause();
  });
}

struct Nameless final : wait::Caller {
  bool awaits_future() override { return false; }
  Name name() override { return {}; }
};

// As a named thread, since these loops outlast what an idle loop is allowed.
void engine(benchmark::State& state) {
  wait::engine().configure({.thread_patterns = {"*"}});
  measure_lateness(state, [](Nanos length) {
    Nameless caller;
    wait::Wait wait({.deadline = os::Deadline::after(length)}, caller);
    wait::Doorbell bell(&wait);
    wait.finish(bell);
  });
}

void yield(benchmark::State& state) {
  wait::engine().configure({.has_fast_yield = state.range(0) != 0});
  while (state.KeepRunning()) prims::JVM_Yield(nullptr, nullptr);
}

// What the path adds to a wait that the VM ends at once, as a park with a permit.
void path(benchmark::State& state) {
  wait::engine().configure({});
  Nameless caller;
  while (state.KeepRunning()) {
    const auto deadline = state.range(0) != 0 ? os::Deadline::after(1ms) : os::Deadline{};
    wait::Wait wait({.kind = policy::Kind::kPark, .deadline = deadline}, caller);
    wait.in_vm([] { benchmark::ClobberMemory(); });
  }
}

// What a timed wait pays for being counted. With `known`, its end needs no reading of the clock.
void counters(benchmark::State& state) {
  using Ending = ledger::Account::Ending;
  ledger::Account account;
  policy::Request request{.kind = policy::Kind::kPark, .deadline = os::Deadline::after(0ns)};
  policy::Plan plan;
  policy::Outcome outcome{.lateness = 100ns};
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(request);
    benchmark::DoNotOptimize(account.takes_name());
    account.begin(request.kind, 0);
    Ending ending = state.range(0) != 0 ? Ending::kKnown : Ending::kUnknown;
    if (ending == Ending::kUnknown && account.wants_sample(request.kind)) {
      outcome.lateness = -request.deadline.left();
      ending = Ending::kSampled;
    }
    account.add(request, plan, outcome, 0ns, ending);
  }
}

BENCHMARK(nanosleep)->Name("native/stock")->Apply(for_each_length);
BENCHMARK(nanosleep_without_slack)->Name("native/TimerSlack=1")->Apply(for_each_length);
BENCHMARK_CAPTURE(spinning, margin, 125us)->Name("native/fixed margin")->Apply(for_each_length);
BENCHMARK_CAPTURE(spinning, pure, kForever)->Name("native/pure spin")->Apply(for_each_length);
BENCHMARK(engine)->Name("native/hotprims")->Apply(for_each_length);
BENCHMARK(path)->Name("native/path")->ArgName("timed")->Arg(0)->Arg(1);
BENCHMARK(counters)->Name("native/counters")->ArgName("known")->Arg(0)->Arg(1);
BENCHMARK(yield)->Name("native/yield")->ArgName("fast")->Arg(0)->Arg(1);

}  // namespace
}  // namespace hotprims::bench
