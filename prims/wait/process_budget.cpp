#include "prims/wait/process_budget.hpp"

#include <algorithm>

namespace hotprims::wait {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

constexpr double kShareOfIdle = 0.25;
constexpr double kShareWhenBusy = 0.01;  // of all cores: enough for a pacing thread or two
constexpr double kMostShare = 0.05;      // of all cores
constexpr double kMostCoresAtLeast = 0.25;

constexpr double kLeastShareOfGrant = 0.125;

// Running into a quota stops every thread until its period ends, so we keep clear of the last part.
constexpr double kSafePartOfQuota = 0.6;

}  // namespace

double affordable_cores(const os::CpuSample& before, const os::CpuSample& after, Nanos elapsed) {
  const double busy = ratio(after.process_busy - before.process_busy, elapsed);
  double idle = after.cores - busy;
  if (before.machine_idle && after.machine_idle) {
    idle = std::min(idle, ratio(*after.machine_idle - *before.machine_idle, elapsed));
  }
  const double cores = std::clamp(idle * kShareOfIdle, after.cores * kShareWhenBusy,
                                  std::max(after.cores * kMostShare, kMostCoresAtLeast));

  // A quota of all the cores or more cannot run out through us.
  if (!after.quota || after.quota->cores >= after.cores) return cores;
  if (before.quota && after.quota->throttled_periods > before.quota->throttled_periods) return 0;
  return std::clamp((after.quota->cores * kSafePartOfQuota - busy) * kShareOfIdle, 0.0, cores);
}

bool ProcessBudget::draw(Nanos amount, Nanos now) {
  if (balance_.load(kRelaxed) <= 0) {
    if (now >= next_grant_.load(kRelaxed)) grant(now);
    if (balance_.load(kRelaxed) <= 0) {
      if (ran_out_at_.load(kRelaxed) == kForever) ran_out_at_.store(now, kRelaxed);
      return false;
    }
  }
  balance_.fetch_sub(amount.count(), kRelaxed);
  return true;
}

bool ProcessBudget::has_surplus(Nanos now) const {
  const Nanos next_grant = next_grant_.load(kRelaxed);
  if (now >= next_grant) return true;
  const Nanos needed = scaled(next_grant - now + kPeriod / 32, granted_cores_.load(kRelaxed));
  return Nanos(balance_.load(kRelaxed)) > needed;
}

void ProcessBudget::grant(Nanos now) {
  const std::unique_lock locked(granting_, std::try_to_lock);
  if (!locked || now < next_grant_.load()) return;
  const double cores =
      fixed_cores_ ? *fixed_cores_ : cores_for_next_period(now) * share_worth_granting();
  next_grant_ = now + kPeriod;
  granted_cores_ = cores;
  ran_out_at_ = kForever;
  balance_ += scaled(kPeriod, cores).count();
}

// A crowd that spends a grant at once gets precision for a few waits at random, which helps nobody.
// So grants shrink while they last under half a period, and double again once they last longer.
double ProcessBudget::share_worth_granting() const {
  if (ran_out_at_.load() == kForever) return 1;
  const Nanos lasted = ran_out_at_.load() - (next_grant_.load() - kPeriod);
  return std::clamp(2 * ratio(lasted, kPeriod), kLeastShareOfGrant, 1.0);
}

double ProcessBudget::cores_for_next_period(Nanos now) {
  const os::CpuSample sample = sample_();
  double cores = 0;
  if (last_sample_) {
    cores = affordable_cores(*last_sample_, sample, now - last_sample_time_);
  } else {
    // One sample shows no load. Guess that the process uses half of what it may.
    os::CpuSample earlier = sample;
    const double allowed =
        std::min(sample.cores, sample.quota ? sample.quota->cores : sample.cores);
    earlier.process_busy -= scaled(kPeriod, allowed / 2);
    earlier.machine_idle.reset();
    cores = affordable_cores(earlier, sample, kPeriod);
  }
  last_sample_ = sample;
  last_sample_time_ = now;
  return cores;
}

}  // namespace hotprims::wait
