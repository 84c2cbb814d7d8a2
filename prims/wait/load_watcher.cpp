#include "prims/wait/load_watcher.hpp"

#include <pthread.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "prims/os/clock.hpp"
#include "prims/os/cpu_load.hpp"
#include "prims/os/side_thread.hpp"

namespace hotprims::wait {
namespace {

// A reading takes milliseconds on a large machine, or with thousands of threads. After one like
// that we rest, so that all of them cost at most half a percent of a core.
constexpr int kRestForEachReading = 200;
constexpr Nanos kRestAnyway = 100ms;  // The budget asks no more often.
constexpr Nanos kLongestRest = 500ms;

}  // namespace

void LoadWatcher::start(policy::Budget& budget) {
  if (budget_.exchange(&budget) != nullptr) return;
  std::ignore = os::start_side_thread(
      [](void* self) -> void* {
        static_cast<LoadWatcher*>(self)->run();
        return nullptr;
      },
      this);
}

void LoadWatcher::ask() {
  if (is_asked_.exchange(1) == 0) os::futex_wake(is_asked_);
}

void LoadWatcher::run() {
  pthread_setname_np(pthread_self(), "hotprims load");
  os::step_aside();
  policy::Budget& budget = *budget_.load();
  os::CpuSampler sampler;
  policy::RoomGauge gauge;
  os::FutexWord never{0};
  while (true) {
    while (is_asked_.exchange(0) == 0) {
      if (os::futex_wait(is_asked_, 0) == os::FutexEnd::kRefused) return;
    }
    policy::LoadReading reading{.cpu = sampler.sample(), .spent = budget.spent()};
    if (!reading.cpu.idle_seconds) reading.found_free_core = os::finds_a_free_core();
    budget.set_room(gauge.update(std::move(reading)));

    const Nanos cpu_time = os::now(os::Clock::kThreadCpu);
    const Nanos rest = (cpu_time - cpu_time_.exchange(cpu_time)) * kRestForEachReading;
    if (rest > kRestAnyway) os::futex_wait(never, 0, std::min(rest, kLongestRest));
  }
}

}  // namespace hotprims::wait
