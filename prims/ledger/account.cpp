#include "prims/ledger/account.hpp"

#include <bit>

namespace hotprims::ledger {
namespace {

using policy::Grade;
using policy::Refusal;

constexpr std::int64_t kLongestBetweenNames = 1024;

// A shorter park that finds its permit may be past its deadline all the same.
constexpr Nanos kTooLongToPassUnwaited = 200us;

bool was_bypassed(const policy::Request& request, const policy::Outcome& outcome) {
  return outcome.lateness && outcome.end == policy::End::kWoken && outcome.blocks == 0 &&
         outcome.spun == 0ns && request.length() >= kTooLongToPassUnwaited;
}

}  // namespace

std::int64_t Totals::refused() const {
  return calls.value() - by_refusal[static_cast<std::size_t>(Refusal::kNone)].value();
}

void Totals::add(const Totals& other) {
  // Each wait is in one of these, and a live thread's `calls` may have moved on meanwhile.
  for (std::size_t why = 0; why < by_refusal.size(); ++why) {
    const std::int64_t count = other.by_refusal[why].value();
    by_refusal[why].add(count);
    calls.add(count);
  }
  lateness.add(other.lateness);
  for (const auto counter : {&Totals::precise, &Totals::plain, &Totals::blocks, &Totals::spins,
                             &Totals::spun_nanos, &Totals::price_nanos}) {
    (this->*counter).add((other.*counter).value());
  }
}

std::int64_t HandOffTotals::refused() const {
  std::int64_t sum = 0;
  for (const Counter& count : by_refusal) sum += count.value();
  return sum;
}

void HandOffTotals::add(const HandOffTotals& other) {
  for (std::size_t why = 0; why < by_refusal.size(); ++why) {
    by_refusal[why].add(other.by_refusal[why].value());
  }
  using Own = HandOffTotals;
  for (const auto counter :
       {&Own::caught, &Own::missed, &Own::spun_nanos, &Own::saved_nanos, &Own::saved_cpu_nanos}) {
    (this->*counter).add((other.*counter).value());
  }
}

Totals Figures::all_kinds() const {
  Totals sum;
  for (const Totals& totals : by_kind) sum.add(totals);
  return sum;
}

std::int64_t Figures::calls() const {
  std::int64_t sum = hand_offs.calls();
  for (const Totals& totals : by_kind) sum += totals.calls.value();
  return sum;
}

void Figures::add(const Figures& other) {
  for (std::size_t kind = 0; kind < by_kind.size(); ++kind) by_kind[kind].add(other.by_kind[kind]);
  hand_offs.add(other.hand_offs);
}

Account::~Account() {
  delete figures_.load();
  delete new_name_.load();
}

void Account::add(const policy::Request& request, const policy::Plan& plan,
                  const policy::Outcome& outcome, Nanos price) {
  Totals& totals = figures_.load()->by_kind[static_cast<std::size_t>(request.kind)];
  const bool is_bypassed = plan.grade == Grade::kPrecise && was_bypassed(request, outcome);
  totals.calls.add(1);
  totals.by_refusal[static_cast<std::size_t>(is_bypassed ? Refusal::kBypassed : plan.refusal)].add(
      1);
  totals.spun_nanos.add(outcome.spun.count());
  totals.price_nanos.add(price.count());
  if (!outcome.lateness) return;

  totals.lateness.add(*outcome.lateness);
  if (is_bypassed) return;
  if (plan.grade == Grade::kPrecise) totals.precise.add(1);
  if (plan.grade == Grade::kPlain) totals.plain.add(1);
  totals.blocks.add(outcome.blocks);
  if (outcome.spun > 0ns) totals.spins.add(1);
}

void Account::add(const policy::HandOffPlan& plan, const policy::HandOffOutcome& outcome,
                  policy::HandOffs::Saving saving) {
  Figures* const figures = figures_.load();
  if (figures == nullptr) return;  // It has only been watched, or accounts began after its review.
  HandOffTotals& totals = figures->hand_offs;
  totals.spun_nanos.add(outcome.spun.count());
  if (outcome.was_caught) {
    totals.caught.add(1);
    totals.saved_nanos.add(saving.time.count());
    totals.saved_cpu_nanos.add(saving.cpu.count());
  } else if (plan.spin > 0ns) {
    totals.missed.add(1);
  } else if (plan.refusal != Refusal::kNone) {
    totals.by_refusal[static_cast<std::size_t>(plan.refusal)].add(
        policy::HandOffs::kWaitsPerRefusal);
  }
}

bool Account::is_name_due() const {
  if (figures_.load() == nullptr) return true;
  const std::int64_t calls = figures_.load()->calls();
  return calls % kLongestBetweenNames == 0 ||
         std::has_single_bit(static_cast<std::uint64_t>(calls));
}

void Account::rename(const char* name) {
  if (figures_.load() == nullptr) figures_.store(new Figures);
  delete new_name_.exchange(new std::string(name));
}

void Account::add_time_outside_vm(std::int64_t thread_id, Nanos time) {
  // An OS thread that JNI attaches again has a new id.
  if (thread_id_.exchange(thread_id) != thread_id) outside_vm_ = 0;
  outside_vm_ += time.count();
}

}  // namespace hotprims::ledger
