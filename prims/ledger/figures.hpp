#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "prims/base/histogram.hpp"
#include "prims/base/lazy.hpp"
#include "prims/policy/plan.hpp"

// What waits have come to. One thread at a time adds, with no lock, while others may read. With a
// `sign` of -1, each add() takes the other's figures off.
namespace hotprims::ledger {

// Of timed waits of one kind.
struct Totals {
  std::array<Counter, policy::kRefusals> by_refusal;  // Each wait is in one of these.
  Counter woken;
  Counter spun_nanos;
  Counter price_nanos;

  // Of those that lasted to their deadline.
  Counter precise;
  Counter plain;
  Counter blocks;
  Counter spins;
  Histogram lateness;

  Counter& with(policy::Refusal why) { return by_refusal[std::to_underlying(why)]; }
  [[nodiscard]] std::int64_t calls() const;
  [[nodiscard]] std::int64_t refused() const;
  [[nodiscard]] std::int64_t stock() const;  // of those that lasted
  void add(const Totals& other, int sign = 1);
};

// Of waits that were likely to end in a hand-off.
struct HandOffTotals {
  Counter caught;
  Counter missed;
  Counter spun_nanos;
  Counter saved_nanos;
  Counter saved_cpu_nanos;  // on blocks, before the spins are taken off
  std::array<Counter, policy::kRefusals> by_refusal;

  [[nodiscard]] std::int64_t refused() const;
  [[nodiscard]] std::int64_t calls() const { return caught.value() + missed.value() + refused(); }
  void add(const HandOffTotals& other, int sign = 1);
};

class Figures {
 public:
  Totals& to_write(policy::Kind kind) { return by_kind_[std::to_underlying(kind)].get(); }

  [[nodiscard]] Totals of(policy::Kind kind) const;
  [[nodiscard]] Totals all_kinds() const;
  [[nodiscard]] std::int64_t calls() const;
  void add(const Figures& other, int sign = 1);

  HandOffTotals hand_offs;

 private:
  std::array<Lazy<Totals>, policy::kKinds> by_kind_;
};

}  // namespace hotprims::ledger
