#include "prims/policy/prices.hpp"

#include <algorithm>
#include <utility>

#include "prims/policy/wake_delay.hpp"

namespace hotprims::policy {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

// Until the first measurement.
constexpr Nanos kGuessedBlock = 10us;
constexpr Nanos kGuessedStockLateness = 55us;
constexpr double kGuessedStockShareOfBlock = 0.85;

// Planning a wait and booking it, which come before and after the measurement.
constexpr Nanos kBookkeeping = 1us;

// No thread's clock shows the timer interrupt that slack might have let it share with another.
constexpr Nanos kLeastPrice = 3us;

constexpr int kSamplesRemembered = 16;

// A page fault or a safepoint is no part of the price, so one sample can raise a mean only so far.
constexpr int kLargestSampleInMeans = 4;
constexpr Nanos kLargestSample = 1ms;

// How many waits the stock JDK would make for each of ours, since its waits last longer.
double stock_waits_for_one(const Request& request, Rank rank, Nanos work, Nanos lateness) {
  const Nanos cycle = request.length() + work;
  const Nanos overrun = std::max(request.stock_rounding, 0ns) + lateness;
  if (rank == Rank::kPacer && overrun < cycle) return 1;  // It would make up for that.
  return ratio(cycle, saturating_add(cycle, overrun));
}

}  // namespace

Quote Prices::quote(const Request& request, Rank rank, Nanos work) const {
  const Row& row = rows_[row_of(request)];
  const Nanos block = row.our_block.value_or(kGuessedBlock);
  // The stock figure grows stale while we refuse nothing, and must not then make us look cheap.
  const Nanos stock =
      std::min(block, row.stock_wait.value_or(scaled(block, kGuessedStockShareOfBlock)));
  const double stock_waits =
      stock_waits_for_one(request, rank, work, row.stock_lateness.value_or(kGuessedStockLateness));

  // A loop that turns faster also does its work more often. A pacer's schedule fixes that.
  const Nanos more_work = rank == Rank::kPacer ? 0ns : scaled(work, 1 - stock_waits);
  return {.each_block = block, .besides = kBookkeeping + more_work - scaled(stock, stock_waits)};
}

Nanos Prices::price(const Quote& quote, const Outcome& outcome) {
  if (outcome.end == End::kWoken && outcome.blocks <= 1 && outcome.spun == 0ns) return 0ns;
  return std::max(quote.each_block * outcome.blocks + outcome.spun + quote.besides, kLeastPrice);
}

void Prices::learn(const Request& request, Grade grade, const Outcome& outcome) {
  if (!outcome.cpu || outcome.end != End::kTimedOut) return;
  Row& row = rows_[row_of(request)];
  if (grade != Grade::kStock) {
    if (outcome.blocks > 0) row.our_block.add(*outcome.cpu / outcome.blocks, kGuessedBlock);
    return;
  }
  row.stock_wait.add(*outcome.cpu, kGuessedBlock);
  // Any more is the wait for a core, which we would have had too.
  const Nanos lateness = outcome.lateness.value_or(0ns) - request.stock_rounding;
  row.stock_lateness.add(std::min(lateness, WakeDelay::kLongest), kGuessedStockLateness);
}

std::size_t Prices::row_of(const Request& request) {
  return std::to_underlying(request.kind) * kLengthClasses + length_class(request.length());
}

Nanos Prices::Mean::value_or(Nanos guess) const {
  return samples_.load(kRelaxed) == 0 ? guess : Nanos(nanos_.load(kRelaxed));
}

void Prices::Mean::add(Nanos sample, Nanos guess) {
  const Nanos old = value_or(guess);
  const int samples = std::min(samples_.load(kRelaxed) + 1, kSamplesRemembered);
  const Nanos largest = std::min(std::max(old, guess) * kLargestSampleInMeans, kLargestSample);
  const Nanos next = old + (std::clamp(sample, 0ns, largest) - old) / samples;
  nanos_.store(static_cast<std::int32_t>(next.count()), kRelaxed);
  samples_.store(samples, kRelaxed);
}

}  // namespace hotprims::policy
