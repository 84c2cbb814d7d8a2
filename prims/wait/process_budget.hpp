#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "prims/base/time.hpp"

namespace hotprims::wait {

// The CPU time that all threads together may spend on one grade of wait, beyond the cost of stock
// waits.
//
// Threads draw on a balance. The thread that finds it empty asks what is affordable and grants
// the next period's worth, at most once a period. So there is no background thread, and a process
// that spends little hardly ever asks.
class ProcessBudget {
 public:
  static constexpr Nanos kPeriod = 50ms;
  static constexpr Nanos kOpeningBalance = 1ms;

  // Gives a share of a core.
  using Affordable = double (*)(Nanos now);

  // With `fixed_cores`, grants that share of a core whatever the load.
  constexpr explicit ProcessBudget(Affordable affordable, std::optional<double> fixed_cores = {})
      : affordable_(affordable), fixed_cores_(fixed_cores) {}

  // Takes `amount` from the balance, unless that is spent, or spent far ahead of the period.
  bool draw(Nanos amount, Nanos now);

  // Whether the balance is ahead of the period, so that to spend more now will not run it out.
  [[nodiscard]] bool has_surplus(Nanos now) const;

 private:
  void grant(Nanos now);
  [[nodiscard]] Nanos share_after(Nanos time) const;  // of the grant, for the rest of its period
  [[nodiscard]] double share_worth_granting(Nanos now) const;

  Affordable affordable_;
  std::optional<double> fixed_cores_;
  std::atomic<Nanos::rep> balance_{kOpeningBalance.count()};
  std::atomic<Nanos> next_grant_{Nanos::min()};
  std::atomic<double> granted_cores_{0};
  std::atomic<std::int64_t> draws_{0};  // since the last grant
  std::atomic<std::int64_t> refusals_{0};

  std::mutex granting_;  // guards what follows
  double share_ = 1;     // how much of what was affordable was last granted
};

}  // namespace hotprims::wait
