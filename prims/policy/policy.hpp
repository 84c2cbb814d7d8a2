#pragma once

#include <cstdint>

#include "prims/policy/budget.hpp"
#include "prims/policy/cadence.hpp"
#include "prims/policy/config.hpp"
#include "prims/policy/hand_offs.hpp"
#include "prims/policy/heartbeat.hpp"
#include "prims/policy/plan.hpp"
#include "prims/policy/prices.hpp"
#include "prims/policy/standing_refusal.hpp"
#include "prims/policy/succession.hpp"

namespace hotprims::policy {

// All that the policy knows of one thread. Only that thread touches it.
struct Habits {
  StandingRefusal standing_refusal;
  HandOffs hand_offs;
  Succession succession;
  std::uint32_t timed_waits = 0;
  std::uint32_t last_trial = 0;  // by that count
  std::uint8_t trial_waits_left = 0;
  bool was_on_time = false;   // its last timed wait, as far as we could make it
  bool is_real_time = false;  // as last seen
  Nanos work{};               // between two waits
  Nanos last_gap{};           // after the last wait that was on time
  Stake stake;
  Cadence cadence;
  Heartbeat heartbeat;
  Nanos reviewed_at = -1h;  // for hand-offs
  Nanos cpu_at_review{};
  double share_of_core = 0;  // lately
};

// What only the engine can find out about a wait.
struct Circumstances {
  Nanos now{};  // on the monotonic clock, whatever the deadline's
  bool is_selected = true;
  bool has_given_up = false;
  Nanos way_out{};  // of the VM, after an Object.wait of this length
};

// The same, for a review of the thread's hand-offs.
struct Review {
  Nanos now{};
  Nanos cpu{};  // the thread's total
  bool is_selected = true;
  bool is_real_time = false;
};

// Decides how each wait is made, and learns from how it went. It makes no system call, reads no
// clock and takes no lock. All threads share it.
class Policy {
 public:
  Plan plan(const Request& request, const Config& config, Habits& thread,
            const Circumstances& circumstances);

  // Gives the price of the wait, which the thread pays as it next waits.
  Nanos learn(const Request& request, const Plan& plan, const Outcome& outcome, Habits& thread);

  // Whether a wait of this kind and length can have a first stage at all.
  static bool may_hand_off(const Request& request, const Config& config);

  // Settles whether the thread may spin for hand-offs. True if the load is due to be read again.
  bool review_hand_offs(const Config& config, Habits& thread, const Review& review);

  // Adds the first stage to the plan of a wait that is worth watching.
  static void plan_hand_off(const Request& request, const Config& config, Habits& thread,
                            Plan& plan);

  Budget& budget() { return budget_; }

 private:
  Verdict decide(const Request& request, const Config& config, Habits& thread, Rank rank, int waits,
                 Plan& plan, Nanos now);

  Budget budget_;
  Prices prices_;
};

}  // namespace hotprims::policy
