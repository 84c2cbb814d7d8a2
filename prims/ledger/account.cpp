#include "prims/ledger/account.hpp"

#include <utility>

namespace hotprims::ledger {
namespace {

using policy::Grade;
using policy::Refusal;

constexpr std::uint32_t kLongestBetweenNames = 1024;

// A shorter park that finds its permit may be past its deadline all the same.
constexpr Nanos kTooLongToPassUnwaited = 200us;

bool was_bypassed(const policy::Request& request, const policy::Outcome& outcome) {
  return outcome.lateness && outcome.end == policy::End::kWoken && outcome.blocks == 0 &&
         outcome.spun == 0ns && request.length() >= kTooLongToPassUnwaited;
}

}  // namespace

void Account::begin(policy::Kind kind, int unplanned) {
  figures_.to_write(kind);
  if (unplanned == 0) return;
  figures_.to_write(last_kind_).with(last_refusal_).add(unplanned);
  unsampled_[std::to_underlying(last_kind_)] += static_cast<std::uint8_t>(unplanned);
}

void Account::add(const policy::Request& request, const policy::Plan& plan,
                  const policy::Outcome& outcome, Nanos price, Ending ending) {
  Totals& totals = figures_.to_write(request.kind);
  const bool is_bypassed = plan.grade == Grade::kPrecise && was_bypassed(request, outcome);
  last_kind_ = request.kind;
  last_refusal_ = plan.refusal;
  totals.with(is_bypassed ? Refusal::kBypassed : plan.refusal).add(1);
  totals.spun_nanos.add(outcome.spun.count());
  totals.price_nanos.add(price.count());

  std::uint8_t& unsampled = unsampled_[std::to_underlying(request.kind)];
  if (ending == Ending::kUnknown) {
    ++unsampled;
    return;
  }
  int stands_for = 1;
  if (ending == Ending::kSampled) {
    stands_for += std::exchange(unsampled, 0);
    if (samples_ < kFirstSamples) ++samples_;
  }
  if (!outcome.lateness) return totals.woken.add(stands_for);

  totals.lateness.add(*outcome.lateness, stands_for);
  if (is_bypassed) return;
  if (plan.grade == Grade::kPrecise) totals.precise.add(1);
  if (plan.grade == Grade::kPlain) totals.plain.add(1);
  totals.blocks.add(outcome.blocks);
  if (outcome.spun > 0ns) totals.spins.add(1);
}

void Account::add_woken(policy::Kind kind) {
  Totals& totals = figures_.to_write(kind);
  totals.with(Refusal::kNone).add(1);
  totals.woken.add(1);
}

void Account::add(const policy::HandOffPlan& plan, const policy::HandOffOutcome& outcome,
                  policy::HandOffs::Saving saving) {
  HandOffTotals& totals = figures_.hand_offs;
  totals.spun_nanos.add(outcome.spun.count());
  if (outcome.was_caught) {
    totals.caught.add(1);
    totals.saved_nanos.add(saving.time.count());
    totals.saved_cpu_nanos.add(saving.cpu.count());
  } else if (plan.spin > 0ns) {
    totals.missed.add(1);
  } else if (plan.refusal != Refusal::kNone) {
    totals.by_refusal[std::to_underlying(plan.refusal)].add(policy::HandOffs::kWaitsPerRefusal);
  }
}

bool Account::takes_name() {
  const std::uint32_t offered = names_offered_++;
  return offered % kLongestBetweenNames == 0 || offered == 8 || offered == 64;
}

void Account::add_time_outside_vm(std::int64_t thread_id, Nanos time) {
  // An OS thread that JNI attaches again has a new id.
  if (thread_id_.exchange(thread_id) != thread_id) outside_vm_ = 0;
  outside_vm_ += time.count();
}

}  // namespace hotprims::ledger
