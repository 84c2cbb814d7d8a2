#include "prims/wait/load_meter.hpp"

#include <algorithm>

namespace hotprims::wait {
namespace {

constexpr double kShareOfIdle = 0.25;
constexpr double kShareWhenBusy = 0.01;  // of all cores: enough for a pacing thread or two
constexpr double kMostShare = 0.05;      // of all cores
constexpr double kMostCoresAtLeast = 0.25;

// Running into a quota stops every thread until its period ends, so we keep clear of the last part.
constexpr double kSafePartOfQuota = 0.6;

// Slack lets timers share a wake-up. On a machine that is less idle than this, that saves real
// work.
constexpr double kIdleEnoughForPlain = 0.6;

double within_quota(double cores, double busy, const os::CpuSample& before,
                    const os::CpuSample& after) {
  // A quota of all the cores or more cannot run out through us.
  if (!after.quota || after.quota->cores >= after.cores) return cores;
  if (before.quota && after.quota->throttled_periods > before.quota->throttled_periods) return 0;
  return std::clamp((after.quota->cores * kSafePartOfQuota - busy) * kShareOfIdle, 0.0, cores);
}

// One sample shows no load. Guess that the process uses half of what it may.
os::CpuSample guess_earlier(os::CpuSample sample, Nanos elapsed) {
  const double allowed = std::min(sample.cores, sample.quota ? sample.quota->cores : sample.cores);
  sample.process_busy -= scaled(elapsed, allowed / 2);
  sample.machine_idle.reset();
  return sample;
}

}  // namespace

Affordable affordable_cores(const os::CpuSample& before, const os::CpuSample& after,
                            Nanos elapsed) {
  const double busy = ratio(after.process_busy - before.process_busy, elapsed);
  double idle = after.cores - busy;
  if (before.machine_idle && after.machine_idle) {
    idle = std::min(idle, ratio(*after.machine_idle - *before.machine_idle, elapsed));
  }
  const double by_load = std::clamp(idle * kShareOfIdle, after.cores * kShareWhenBusy,
                                    std::max(after.cores * kMostShare, kMostCoresAtLeast));
  const double cores = within_quota(by_load, busy, before, after);
  return {.precise = cores, .plain = idle >= after.cores * kIdleEnoughForPlain ? cores : 0};
}

Affordable LoadMeter::at(Nanos now) {
  const std::lock_guard locked(lock_);
  if (last_sample_ && now - last_sample_time_ < freshness_) return affordable_;
  const os::CpuSample sample = sample_();
  affordable_ = last_sample_
                    ? affordable_cores(*last_sample_, sample, now - last_sample_time_)
                    : affordable_cores(guess_earlier(sample, freshness_), sample, freshness_);
  last_sample_ = sample;
  last_sample_time_ = now;
  return affordable_;
}

}  // namespace hotprims::wait
