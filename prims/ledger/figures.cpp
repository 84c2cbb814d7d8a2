#include "prims/ledger/figures.hpp"

#include <algorithm>
#include <utility>

namespace hotprims::ledger {
namespace {

using ByRefusal = std::array<Counter, policy::kRefusals>;

std::int64_t sum_of(const ByRefusal& counts, std::size_t first) {
  std::int64_t sum = 0;
  for (std::size_t why = first; why < counts.size(); ++why) sum += counts[why].value();
  return sum;
}

void add_each(ByRefusal& to, const ByRefusal& from, int sign) {
  for (std::size_t why = 0; why < to.size(); ++why) to[why].add(sign * from[why].value());
}

}  // namespace

std::int64_t Totals::calls() const { return sum_of(by_refusal, 0); }

std::int64_t Totals::refused() const { return sum_of(by_refusal, 1); }

// A live thread may have added to one count and not yet to the other.
std::int64_t Totals::stock() const {
  return std::max<std::int64_t>(lateness.count() - precise.value() - plain.value(), 0);
}

void Totals::add(const Totals& other, int sign) {
  add_each(by_refusal, other.by_refusal, sign);
  lateness.add(other.lateness, sign);
  for (const auto counter : {&Totals::woken, &Totals::precise, &Totals::plain, &Totals::blocks,
                             &Totals::spins, &Totals::spun_nanos, &Totals::price_nanos}) {
    (this->*counter).add(sign * (other.*counter).value());
  }
}

std::int64_t HandOffTotals::refused() const { return sum_of(by_refusal, 1); }

void HandOffTotals::add(const HandOffTotals& other, int sign) {
  add_each(by_refusal, other.by_refusal, sign);
  using Own = HandOffTotals;
  for (const auto counter :
       {&Own::caught, &Own::missed, &Own::spun_nanos, &Own::saved_nanos, &Own::saved_cpu_nanos}) {
    (this->*counter).add(sign * (other.*counter).value());
  }
}

Totals Figures::of(policy::Kind kind) const {
  const Totals* const totals = by_kind_[std::to_underlying(kind)].find();
  return totals != nullptr ? *totals : Totals();
}

Totals Figures::all_kinds() const {
  Totals sum;
  for (const auto& kind : by_kind_) {
    if (const Totals* const totals = kind.find()) sum.add(*totals);
  }
  return sum;
}

std::int64_t Figures::calls() const {
  std::int64_t sum = hand_offs.calls();
  for (const auto& kind : by_kind_) {
    if (const Totals* const totals = kind.find()) sum += totals->calls();
  }
  return sum;
}

void Figures::add(const Figures& other, int sign) {
  for (std::size_t kind = 0; kind < by_kind_.size(); ++kind) {
    if (const Totals* const totals = other.by_kind_[kind].find()) {
      by_kind_[kind].get().add(*totals, sign);
    }
  }
  hand_offs.add(other.hand_offs, sign);
}

}  // namespace hotprims::ledger
