#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "prims/policy/cadence.hpp"
#include "prims/policy/opening.hpp"
#include "prims/policy/plan.hpp"
#include "prims/policy/purse.hpp"
#include "prims/policy/room.hpp"

namespace hotprims::policy {

// A wait's bid for precision.
struct Claim {
  Rank rank = Rank::kPacer;  // but not kPoller
  bool is_named = false;     // by the user, which frees it from the allowance
  Nanos price{};             // as expected
  int timeouts = 1;  // since the thread's last claim: the waits that it would have had to pay for
};

struct Verdict {
  Grade grade = Grade::kStock;
  Refusal refusal = Refusal::kNone;
  bool has_surplus = false;  // to spend on a margin
};

// One thread's standing with the budget.
struct Stake {
  // Paid in and not yet spent, or owed. A wait that is woken early spends nothing, so a thread that
  // hands off keeps its credit, and never writes to the budget.
  Nanos credit{};
  Nanos leased_at = -1h;  // from the opening
  bool is_on_allowance = false;
};

// The CPU that all threads together may spend beyond the cost of stock waits, and who gets it.
//
// All of it comes out of one purse. The better a thread's rank, the emptier the purse that it may
// still draw on. So a lower rank gets only what the higher ones leave. Unless the user has fixed
// the budget or named the thread, all but pacers must also fit within a small allowance.
class Budget {
 public:
  // It keeps one loop of sleep(1) precise for ever.
  static constexpr double kAllowance = 0.02;

  static constexpr Refusal past_allowance(Rank rank) {
    return rank == Rank::kIdleLoop ? Refusal::kIdleLoop : Refusal::kIrregular;
  }

  // `fixed_cores` stands in for the room.
  Verdict admit(const Claim& claim, Stake& stake, Nanos now, std::optional<double> fixed_cores);

  // Whether it has the little that it takes to try out a thread's rank. If so, that is paid.
  bool admit_trial(Nanos price, Stake& stake, Nanos now);

  // Whether there is room for a thread to spin for hand-offs. `cpu` is what it has used since it
  // last asked.
  Refusal admit_hand_offs(Nanos cpu, double share_of_core);

  // Under a fixed budget, all time that is spun counts. The thread pays afterwards.
  Refusal pay_for_hand_offs(Nanos spun, Nanos now, double fixed_cores);

  // True for one caller, when so much has been spent or refused that the load should be read again.
  bool is_load_due(Nanos now, Refusal refusal);

  void set_room(Room room);

  // Whether the load has been due many times over, and has not come.
  [[nodiscard]] bool is_load_overdue() const;

  [[nodiscard]] Nanos spent() const { return Nanos(spent_.load(std::memory_order_relaxed)); }

 private:
  static constexpr std::size_t kRanks = 3;

  // A reading of the load takes some 200 µs, which should be a small part of what it governs.
  static constexpr Nanos kSpendingForAReading = 4ms;
  static constexpr Nanos kHandingOffForAReading = 10ms;

  Verdict within_allowance(const Claim& claim, Nanos now);
  bool is_crowded(const Claim& claim, Nanos now, double cores);
  void settle(Stake& stake, Nanos credit, Nanos now);

  Purse purse_;
  Purse allowance_;
  std::array<Purse, kRanks> demand_{};  // what each rank asks for, served or not

  alignas(64) std::atomic<Nanos::rep> spent_{0};
  std::atomic<Nanos::rep> handing_off_{0};  // the CPU of threads that hand off

  alignas(64) std::atomic<double> room_{Room::kLeast};
  std::atomic<Refusal> room_limit_{Refusal::kLoad};
  std::atomic<double> idle_{Room::kNoneFree};
  std::atomic<double> left_of_quota_{Room::kNoQuota};
  std::atomic<int> unanswered_{0};
  std::atomic<Nanos> load_due_at_{-1h};
  std::atomic<Nanos> spent_when_due_{200us - kSpendingForAReading};  // The first comes soon.
  std::atomic<Nanos> handing_off_when_due_{100us - kHandingOffForAReading};
  Opening opening_;
};

}  // namespace hotprims::policy
