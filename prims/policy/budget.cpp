#include "prims/policy/budget.hpp"

#include <algorithm>

namespace hotprims::policy {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

// Waits that are admitted together end together. With more than this to spend at once, their spins
// would queue up for the cores, and hold up all other threads.
constexpr Nanos kPurseSize = 4ms;  // for each core of the rate, and for one at least
constexpr Nanos kAllowanceSize = 2ms;

// The level that a purse must be above, for a wait of each grade.
struct Floors {
  double plain;
  double precise;
  double margin;
};

constexpr double kNever = 1;

// By rank. A pacer's waits all become plain before any becomes a stock one.
constexpr std::array<Floors, 3> kPurseFloors{{
    {.plain = 0, .precise = 0.2, .margin = 0.4},
    {.plain = kNever, .precise = 0.5, .margin = 0.8},
    {.plain = kNever, .precise = 0.6, .margin = 0.8},
}};
constexpr std::array<Floors, 3> kAllowanceFloors{{
    {},
    {.plain = kNever, .precise = 0, .margin = 0.75},
    {.plain = kNever, .precise = 0.25, .margin = 0.75},
}};

// Precision for fewer than half of a crowd's waits, at random, moves nobody's median, and the rest
// pay for the spins. So a rank that has lately asked for twice what there is gets nothing.
constexpr double kDemandOfACrowd = 2;
constexpr Nanos kDemandRemembered = 200ms;

// Our timers also break up the batches in which other threads' timers fire. No price shows that, so
// a fixed budget holds some back for it.
constexpr double kVisibleShare = 0.9;

// Three busy threads on two cores get two thirds each.
constexpr double kMostOfACore = 0.8;

constexpr Nanos kLoadStaysFresh = 100ms;
constexpr int kUnansweredWhenOverdue = 10;

std::size_t index_of(Rank rank) { return static_cast<std::size_t>(rank); }

Verdict judge(double level, const Floors& floors, Refusal refusal) {
  if (level > floors.precise) return {Grade::kPrecise, Refusal::kNone, level > floors.margin};
  return {level > floors.plain ? Grade::kPlain : Grade::kStock, refusal};
}

}  // namespace

Verdict Budget::admit(const Claim& claim, Stake& stake, Nanos now,
                      std::optional<double> fixed_cores) {
  if (stake.credit < 0ns) settle(stake, 0ns, now);

  bool is_on_allowance = !fixed_cores && !claim.is_named && claim.rank != Rank::kPacer &&
                         !is_within(now, stake.leased_at, Opening::kLease);
  Verdict allowed{.grade = Grade::kPrecise, .has_surplus = true};
  if (is_on_allowance) {
    allowed = within_allowance(claim, now);
    const bool is_refused = allowed.grade == Grade::kStock;
    if (claim.rank == Rank::kIdleLoop && !allowed.has_surplus &&
        opening_.take_lease(now, is_refused ? Opening::kLength : Opening::kLengthForMargin)) {
      stake.leased_at = now;
      is_on_allowance = false;
    } else if (is_refused) {
      return allowed;
    }
  }

  const double cores = fixed_cores ? *fixed_cores * kVisibleShare : room_.load(kRelaxed);
  const Refusal limit = fixed_cores ? Refusal::kFixedBudget : room_limit_.load(kRelaxed);
  const bool follows_load = !fixed_cores;
  if (cores <= 0 || (follows_load && !is_on_allowance && is_crowded(claim, now, cores))) {
    return {Grade::kStock, limit};
  }
  Verdict verdict = judge(purse_.level(now, cores, scaled(kPurseSize, std::max(cores, 1.0))),
                          kPurseFloors.at(index_of(claim.rank)), limit);
  if (verdict.grade == Grade::kStock) return verdict;
  verdict.has_surplus &= allowed.has_surplus;

  // Paid beforehand, so that a crowd cannot all be admitted on the same last microsecond.
  stake.is_on_allowance = is_on_allowance;
  if (stake.credit < claim.price / 2) settle(stake, claim.price, now);
  return verdict;
}

bool Budget::admit_trial(Nanos price, Stake& stake, Nanos now) {
  const double cores = room_.load(kRelaxed);
  const double floor = kPurseFloors.at(index_of(Rank::kIrregular)).precise;
  if (cores <= 0 || purse_.level(now, cores, kPurseSize) <= floor) return false;
  stake.is_on_allowance = false;
  settle(stake, price, now);
  return true;
}

// A thread that spins keeps a core busy. It takes that from nobody if it has most of one already,
// or if the rest is idle. A quota must have room for its partner's spin too.
Refusal Budget::admit_hand_offs(Nanos cpu, double share_of_core) {
  handing_off_.fetch_add(cpu.count(), kRelaxed);
  if (left_of_quota_.load(kRelaxed) < 2 * (1 - share_of_core)) return Refusal::kQuota;
  return idle_.load(kRelaxed) + share_of_core < kMostOfACore ? Refusal::kLoad : Refusal::kNone;
}

Refusal Budget::pay_for_hand_offs(Nanos spun, Nanos now, double fixed_cores) {
  const double cores = fixed_cores * kVisibleShare;
  if (spun > 0ns) purse_.spend(now, spun);
  const double level = purse_.level(now, cores, scaled(kPurseSize, std::max(cores, 1.0)));
  return level > kPurseFloors.back().precise ? Refusal::kNone : Refusal::kFixedBudget;
}

Verdict Budget::within_allowance(const Claim& claim, Nanos now) {
  const Refusal refusal = past_allowance(claim.rank);
  if (is_crowded(claim, now, kAllowance)) return {Grade::kStock, refusal};
  return judge(allowance_.level(now, kAllowance, kAllowanceSize),
               kAllowanceFloors.at(index_of(claim.rank)), refusal);
}

// A crowd holds its purse of demand near empty. It then stops adding to it, so that its threads do
// not fight over the cache line.
bool Budget::is_crowded(const Claim& claim, Nanos now, double cores) {
  Purse& demand = demand_.at(index_of(claim.rank));
  const double rate = cores * kDemandOfACrowd;
  const double level =
      demand.level(now, rate, scaled(kDemandRemembered, std::max(rate, Room::kLeast)));
  if (level > 0 && claim.timeouts > 0) demand.spend(now, claim.price * claim.timeouts);
  return level < 0.5;
}

void Budget::settle(Stake& stake, Nanos credit, Nanos now) {
  const Nanos amount = credit - stake.credit;
  stake.credit = credit;
  purse_.spend(now, amount);
  if (stake.is_on_allowance) allowance_.spend(now, amount);
  spent_.fetch_add(amount.count(), kRelaxed);
}

bool Budget::is_load_due(Nanos now, Refusal refusal) {
  Nanos last = load_due_at_.load(kRelaxed);
  if (is_within(now, last - kLoadStaysFresh, 2 * kLoadStaysFresh)) return false;
  const bool lacks_room = refusal == Refusal::kLoad || refusal == Refusal::kQuota;
  const bool is_near_quota = room_limit_.load(kRelaxed) == Refusal::kQuota;
  const Nanos enough = is_near_quota ? kSpendingForAReading / 4 : kSpendingForAReading;
  const Nanos handing_off(handing_off_.load(kRelaxed));
  const bool has_done_enough =
      spent() - spent_when_due_.load(kRelaxed) >= enough ||
      handing_off - handing_off_when_due_.load(kRelaxed) >= kHandingOffForAReading;
  if (!lacks_room && !has_done_enough) return false;
  if (!load_due_at_.compare_exchange_strong(last, now, kRelaxed)) return false;

  spent_when_due_.store(spent(), kRelaxed);
  handing_off_when_due_.store(handing_off, kRelaxed);
  if (is_load_overdue()) {
    idle_.store(Room::kNoneFree, kRelaxed);
    room_.store(std::min(room_.load(kRelaxed), Room::kLeast), kRelaxed);
  } else {
    unanswered_.fetch_add(1, kRelaxed);
  }
  return true;
}

void Budget::set_room(Room room) {
  room_.store(room.cores, kRelaxed);
  room_limit_.store(room.limit, kRelaxed);
  idle_.store(room.idle, kRelaxed);
  left_of_quota_.store(room.left_of_quota, kRelaxed);
  unanswered_.store(0, kRelaxed);
}

bool Budget::is_load_overdue() const {
  return unanswered_.load(kRelaxed) >= kUnansweredWhenOverdue;
}

}  // namespace hotprims::policy
