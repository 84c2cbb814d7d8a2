#include "prims/ledger/ledger.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "prims/base/text.hpp"

namespace hotprims::ledger {

Ledger::~Ledger() {
  take_in_new_accounts();
  for (const Account* const account : open_) delete account;
  for (const Account* const account : closed_) delete account;
}

Account* Ledger::open() {
  auto* const account = new Account;
  account->next_new_ = newest_.load();
  while (!newest_.compare_exchange_weak(account->next_new_, account)) {
  }
  return account;
}

void Ledger::take_in_new_accounts() {
  for (Account* account = newest_.exchange(nullptr); account != nullptr;
       account = account->next_new_) {
    account->place_ = open_.size();
    open_.push_back(account);
  }
}

void Ledger::close(Account* account) {
  const std::scoped_lock locked(lock_);
  take_in_new_accounts();
  open_.back()->place_ = account->place_;
  open_[account->place_] = open_.back();
  open_.pop_back();
  if (account->figures_.calls() == 0) return delete account;

  closed_.push_back(account);
  if (closed_.size() <= kThreadsShown) return;
  const auto idlest = std::ranges::min_element(
      closed_, {}, [](const Account* closed) { return closed->figures_.calls(); });
  others_.add((*idlest)->figures_);
  if ((*idlest)->mark_) others_mark_.add(*(*idlest)->mark_);
  delete *idlest;
  closed_.erase(idlest);
}

template <typename Read>
Snapshot Ledger::gather(const Figures& others, Read read) {
  take_in_new_accounts();
  Snapshot snapshot{.all = others, .busiest = {}};
  std::multimap<std::int64_t, ThreadFigures, std::greater<>> busiest;
  for (const auto* const accounts : {&open_, &closed_}) {
    for (Account* const account : *accounts) {
      const Figures figures = read(*account);
      const std::int64_t calls = figures.calls();
      snapshot.all.add(figures);
      const bool is_full = busiest.size() == kThreadsShown;
      if (calls <= (is_full ? busiest.rbegin()->first : 0)) continue;

      if (is_full) busiest.erase(std::prev(busiest.end()));
      const std::unique_ptr<std::string> name(account->new_name_.exchange(nullptr));
      if (name) account->name_ = to_standard_utf8(*name);
      busiest.emplace(calls, ThreadFigures{account->name_, figures});
    }
  }
  for (const auto& [calls, thread] : busiest) snapshot.busiest.push_back(thread);
  return snapshot;
}

Snapshot Ledger::snapshot() {
  const std::scoped_lock locked(lock_);
  return gather(others_, [](const Account& account) { return account.figures_; });
}

Snapshot Ledger::changes() {
  const auto since = [](Figures& mark, const Figures& now) {
    Figures change = now;
    change.add(mark, -1);
    mark.add(change);
    return change;
  };
  const std::scoped_lock locked(lock_);
  return gather(since(others_mark_, others_), [&since](Account& account) {
    if (!account.mark_) account.mark_ = std::make_unique<Figures>();
    return since(*account.mark_, account.figures_);
  });
}

void Ledger::note_matches(const policy::Config& config, const char* thread_name) {
  const std::uint64_t matched = matched_patterns_.load(std::memory_order_relaxed);
  for (std::size_t i = 0; i < std::min(config.thread_patterns.size(), kPatternsFollowed); ++i) {
    const std::uint64_t bit = std::uint64_t{1} << i;
    if ((matched & bit) == 0 && config.matches(i, thread_name)) matched_patterns_ |= bit;
  }
}

std::vector<std::string> Ledger::unmatched_patterns(const policy::Config& config) const {
  std::vector<std::string> unmatched;
  for (std::size_t i = 0; i < std::min(config.thread_patterns.size(), kPatternsFollowed); ++i) {
    if ((matched_patterns_ >> i) % 2 == 0) unmatched.push_back(config.thread_patterns[i]);
  }
  return unmatched;
}

std::map<std::int64_t, Nanos> Ledger::times_outside_vm() {
  const std::scoped_lock locked(lock_);
  take_in_new_accounts();
  std::map<std::int64_t, Nanos> times;
  for (const Account* const account : open_) {
    if (const Nanos time(account->outside_vm_); time > 0ns) times[account->thread_id_] = time;
  }
  return times;
}

void Ledger::reset_time_outside_vm(std::int64_t thread_id) {
  const std::scoped_lock locked(lock_);
  take_in_new_accounts();
  for (Account* const account : open_) {
    if (thread_id == 0 || account->thread_id_ == thread_id) account->outside_vm_ = 0;
  }
}

}  // namespace hotprims::ledger
