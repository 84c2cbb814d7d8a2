#include "prims/wait/thread_budget.hpp"

#include <algorithm>

namespace hotprims::wait {
namespace {

constexpr int kTinyWaitsBeforePolling = 2;
constexpr Nanos kPollingForgottenAfter = 20ms;

// How far a thread may run ahead of its share.
constexpr Nanos kLongestDebt = 20ms;

// Drawn before a wait, so that a crowd cannot all be admitted on the same last microsecond.
constexpr Nanos kDeposit = 15us;

// Typical figures, to put a price on blocks. Measuring each would cost two system calls.
constexpr Nanos kBlockCost = 8us;
constexpr Nanos kBookkeepingCost = 1us;
constexpr Nanos kStockLateness = 55us;

// The system calls, and the wake-up that slack might have let it share with another timer.
constexpr Nanos kNoSlackCost = 2us;

Nanos beyond_stock(Nanos length, const WaitCost& cost) {
  // A stock loop blocks less often than ours, since each of its waits lasts longer.
  const double stock_blocks = ratio(length, saturating_add(length, kStockLateness));
  const Nanos blocks = scaled(kBlockCost, cost.blocks - stock_blocks);
  return std::max(0ns, kBookkeepingCost + cost.spun + blocks);
}

}  // namespace

bool ThreadBudget::admit(Nanos length, Nanos now, ProcessBudget& process) {
  if (is_polling(length, now) || paid_off_at_ - now > kLongestDebt) return false;
  // A wait that is woken early spends nothing, so hand-offs never touch the shared balance.
  if (credit_ < kDeposit) {
    if (!process.draw(kDeposit - credit_, now)) return false;
    credit_ = kDeposit;
  }
  return true;
}

bool ThreadBudget::admit_plain(Nanos length, Nanos now, ProcessBudget& process) {
  if (length < kTinyWait || paid_off_at_ - now > kLongestDebt) return false;
  const Nanos price = kNoSlackCost + beyond_stock(length, {.blocks = 1});
  if (!process.draw(price, now)) return false;
  owe(price, now, kDefaultCores);
  return true;
}

void ThreadBudget::charge(Nanos length, const WaitCost& cost, Nanos now, double cores) {
  const Nanos extra = beyond_stock(length, cost);
  credit_ -= extra;
  owe(extra, now, cores);
}

void ThreadBudget::owe(Nanos amount, Nanos now, double cores) {
  paid_off_at_ = std::max(paid_off_at_, now) + scaled(amount, 1 / cores);
}

bool ThreadBudget::is_polling(Nanos length, Nanos now) {
  if (length >= kTinyWait) {
    tiny_waits_in_a_row_ = 0;
    return false;
  }
  if (now - last_tiny_wait_ > kPollingForgottenAfter) tiny_waits_in_a_row_ = 0;
  last_tiny_wait_ = now;
  if (tiny_waits_in_a_row_ == kTinyWaitsBeforePolling) return true;
  ++tiny_waits_in_a_row_;
  return false;
}

}  // namespace hotprims::wait
