#include "prims/ledger/ledger.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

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
  const std::lock_guard locked(lock_);
  take_in_new_accounts();
  open_.back()->place_ = account->place_;
  open_[account->place_] = open_.back();
  open_.pop_back();
  if (account->figures_.load() == nullptr) return delete account;

  closed_.push_back(account);
  if (closed_.size() <= kThreadsShown) return;
  const auto idlest = std::ranges::min_element(
      closed_, {}, [](const Account* closed) { return closed->figures_.load()->calls(); });
  others_.add(*(*idlest)->figures_.load());
  delete *idlest;
  closed_.erase(idlest);
}

Snapshot Ledger::snapshot() {
  const std::lock_guard locked(lock_);
  take_in_new_accounts();
  Snapshot snapshot{.all = others_, .busiest = {}};
  std::vector<std::pair<std::int64_t, Account*>> threads;  // The counts must hold still.
  for (const auto* const accounts : {&open_, &closed_}) {
    for (Account* const account : *accounts) {
      const Figures* const figures = account->figures_.load();
      if (figures == nullptr) continue;
      snapshot.all.add(*figures);
      threads.emplace_back(figures->calls(), account);
    }
  }
  std::ranges::sort(threads, std::greater());
  threads.resize(std::min(threads.size(), kThreadsShown));

  for (const auto& [calls, account] : threads) {
    const std::unique_ptr<std::string> name(account->new_name_.exchange(nullptr));
    if (name) account->name_ = *name;
    snapshot.busiest.push_back({.name = account->name_, .figures = {}});
    snapshot.busiest.back().figures.add(*account->figures_.load());
  }
  return snapshot;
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
  const std::lock_guard locked(lock_);
  take_in_new_accounts();
  std::map<std::int64_t, Nanos> times;
  for (const Account* const account : open_) {
    if (const Nanos time(account->outside_vm_); time > 0ns) times[account->thread_id_] = time;
  }
  return times;
}

void Ledger::reset_time_outside_vm(std::int64_t thread_id) {
  const std::lock_guard locked(lock_);
  take_in_new_accounts();
  for (Account* const account : open_) {
    if (thread_id == 0 || account->thread_id_ == thread_id) account->outside_vm_ = 0;
  }
}

}  // namespace hotprims::ledger
