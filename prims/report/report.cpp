#include "prims/report/report.hpp"

#include <pthread.h>
#include <unistd.h>

#include <bit>
#include <cstdlib>

#include "prims/base/log.hpp"

namespace hotprims::report {
namespace {

constexpr std::int64_t kLongestBetweenNames = 1024;

pthread_key_t own_account;
log::Output output;
pid_t owner = 0;

}  // namespace

Result<void> start(const std::string& path) {
  output = BOOST_OUTCOME_TRYX(log::Output::open(path, "the report"));
  owner = getpid();
  const auto close = [](void* account) { Tally::ledger->close(static_cast<Account*>(account)); };
  if (pthread_key_create(&own_account, close) != 0) return error("no thread-local key is left");
  Tally::ledger = new Ledger;

  // A child of fork has a copy of the ledger, perhaps locked for good.
  std::atexit([] {
    if (getpid() != owner) return;
    output.write(concat("timed waits of process ", owner, "\n", Tally::ledger->text()));
  });
  return success();
}

Account* Tally::begin(Kind kind) {
  auto* account = static_cast<Account*>(pthread_getspecific(own_account));
  if (account == nullptr) pthread_setspecific(own_account, account = ledger->open());
  totals_ = &account->by_kind[static_cast<std::size_t>(kind)];
  before_ = wait::spending();

  // Threads are mostly renamed early in their lives.
  const std::int64_t calls = account->calls();
  const bool is_due =
      calls % kLongestBetweenNames == 0 || std::has_single_bit(static_cast<std::uint64_t>(calls));
  return is_due ? account : nullptr;
}

void Tally::end() {
  const Nanos lateness = os::now(deadline_.clock) - deadline_.end;
  const wait::Spending after = wait::spending();
  totals_->add({.lateness = lateness >= 0ns ? std::optional(lateness) : std::nullopt,
                .spun = after.spun - before_.spun,
                .was_refused = after.refusals != before_.refusals});
}

}  // namespace hotprims::report
