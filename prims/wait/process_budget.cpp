#include "prims/wait/process_budget.hpp"

#include <algorithm>

namespace hotprims::wait {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

// Unless this share of all waits is served, the median gains nothing and the rest pay for the
// spins.
constexpr double kWorthServing = 0.5;
constexpr double kLeastShareOfGrant = 0.125;
constexpr double kFastestGrowth = 1.5;  // A crowd that comes in bursts looks small in some periods.

// Counting more would change no grant, and would have a crowd fight over the count's cache line.
constexpr int kMostRefusalsPerDraw = 16;

// Waits that are admitted together end together. If they could take a whole grant at once, their
// spins would queue up for the cores, and hold up all other threads for milliseconds.
constexpr Nanos kLongestHeadStart = ProcessBudget::kPeriod / 10;

}  // namespace

bool ProcessBudget::draw(Nanos amount, Nanos now) {
  if (balance_.load(kRelaxed) <= 0 && now >= next_grant_.load(kRelaxed)) grant(now);
  if (Nanos(balance_.load(kRelaxed)) <= share_after(now + kLongestHeadStart)) {
    if (refusals_.load(kRelaxed) <= kMostRefusalsPerDraw * draws_.load(kRelaxed)) ++refusals_;
    return false;
  }
  ++draws_;
  balance_.fetch_sub(amount.count(), kRelaxed);
  return true;
}

bool ProcessBudget::has_surplus(Nanos now) const {
  return now >= next_grant_.load(kRelaxed) ||
         Nanos(balance_.load(kRelaxed)) > share_after(now - kPeriod / 32);
}

Nanos ProcessBudget::share_after(Nanos time) const {
  const Nanos next_grant = next_grant_.load(kRelaxed);
  return time >= next_grant ? 0ns : scaled(next_grant - time, granted_cores_.load(kRelaxed));
}

void ProcessBudget::grant(Nanos now) {
  const std::unique_lock locked(granting_, std::try_to_lock);
  if (!locked || now < next_grant_.load()) return;
  share_ = share_worth_granting(now);
  const double cores = fixed_cores_ ? *fixed_cores_ : affordable_(now) * share_;
  next_grant_ = now + kPeriod;
  granted_cores_ = cores;
  draws_ = 0;
  refusals_ = 0;
  balance_ += scaled(kPeriod, cores).count();
}

// Precision for a few of a crowd's waits, at random, helps nobody. So grants shrink while they
// serve too few, and grow again once the whole grant would serve enough.
double ProcessBudget::share_worth_granting(Nanos now) const {
  const bool crowd_has_gone = now - kPeriod > next_grant_.load();  // It would have asked sooner.
  if (crowd_has_gone || refusals_ == 0) return 1;
  const double served = static_cast<double>(draws_) / static_cast<double>(draws_ + refusals_);
  return std::clamp(std::min(served / kWorthServing, share_ * kFastestGrowth), kLeastShareOfGrant,
                    1.0);
}

}  // namespace hotprims::wait
