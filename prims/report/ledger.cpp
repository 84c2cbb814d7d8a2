#include "prims/report/ledger.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>

#include "prims/base/text.hpp"

namespace hotprims::report {
namespace {

constexpr std::array<std::string_view, kKinds> kKindNames{"sleep", "park", "Object.wait"};

constexpr std::string_view kHeading =
    "     calls      woken    refused    p50 us    p90 us    p99 us    max us   spin ms";

void add_all(Account& sum, const Account& account) {
  for (std::size_t kind = 0; kind < kKinds; ++kind) sum.by_kind[kind].add(account.by_kind[kind]);
}

// Whole numbers only, since %f would follow the program's locale.
std::string decimal(Nanos time, Nanos unit) {
  const std::int64_t tenths = (time + unit / 20) / (unit / 10);
  return concat(tenths / 10, ".", tenths % 10);
}

std::string row(const Totals& totals, std::string_view label) {
  const std::int64_t timed_out = totals.lateness.count();
  const auto late = [&](int percent) {
    return timed_out == 0 ? "-" : decimal(totals.lateness.percentile(percent), 1us);
  };
  std::array<char, 200> numbers{};
  std::snprintf(numbers.data(), numbers.size(),
                "%10" PRId64 " %10" PRId64 " %10" PRId64 " %9s %9s %9s %9s %9s  ",
                totals.calls.value(), std::max<std::int64_t>(totals.calls.value() - timed_out, 0),
                totals.refused.value(), late(50).c_str(), late(90).c_str(), late(99).c_str(),
                late(100).c_str(), decimal(Nanos(totals.spun_nanos.value()), 1ms).c_str());
  return concat("\n", numbers.data(), label);
}

// A name must not be able to end its line, or to speak to a terminal.
std::string in_quotes(std::string_view name) {
  std::string text = "\"";
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte == 0x7F || letter == '"' || letter == '\\') {
      text += "\\x" + hex(byte, 2);
    } else {
      text += letter;
    }
  }
  return text + '"';
}

}  // namespace

void Totals::add(const Entry& entry) {
  calls.add(1);
  refused.add(entry.was_refused ? 1 : 0);
  spun_nanos.add(entry.spun.count());
  if (entry.lateness) lateness.add(*entry.lateness);
}

void Totals::add(const Totals& other) {
  calls.add(other.calls.value());
  refused.add(other.refused.value());
  spun_nanos.add(other.spun_nanos.value());
  lateness.add(other.lateness);
}

std::int64_t Account::calls() const {
  std::int64_t sum = 0;
  for (const Totals& totals : by_kind) sum += totals.calls.value();
  return sum;
}

Ledger::~Ledger() {
  for (const Account* const account : open_) delete account;
  for (const Account* const account : closed_) delete account;
}

Account* Ledger::open() {
  auto* const account = new Account;
  const std::lock_guard locked(lock_);
  account->place_ = open_.size();
  open_.push_back(account);
  return account;
}

void Ledger::rename(Account& account, std::string name) {
  const std::lock_guard locked(lock_);
  account.name_ = std::move(name);
}

void Ledger::close(Account* account) {
  const std::lock_guard locked(lock_);
  open_.back()->place_ = account->place_;
  open_[account->place_] = open_.back();
  open_.pop_back();

  closed_.push_back(account);
  if (closed_.size() <= kThreadsShown) return;
  const auto idlest = std::ranges::min_element(closed_, {}, &Account::calls);
  add_all(others_, **idlest);
  delete *idlest;
  closed_.erase(idlest);
}

std::string Ledger::text() {
  const std::lock_guard locked(lock_);
  const auto all = std::make_unique<Account>();
  add_all(*all, others_);
  std::vector<std::pair<std::int64_t, const Account*>> threads;  // The counts must hold still.
  for (const auto* const accounts : {&open_, &closed_}) {
    for (const Account* const account : *accounts) {
      add_all(*all, *account);
      threads.emplace_back(account->calls(), account);
    }
  }
  std::ranges::sort(threads, std::greater());
  threads.resize(std::min(threads.size(), kThreadsShown));

  std::string text(kHeading);
  for (std::size_t kind = 0; kind < kKinds; ++kind) {
    text += row(all->by_kind[kind], kKindNames[kind]);
  }
  for (const auto& [calls, account] : threads) {
    for (std::size_t kind = 0; kind < kKinds; ++kind) {
      if (account->by_kind[kind].calls.value() == 0) continue;
      text +=
          row(account->by_kind[kind], concat(kKindNames[kind], " in ", in_quotes(account->name_)));
    }
  }
  return text;
}

}  // namespace hotprims::report
