#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "prims/base/histogram.hpp"
#include "prims/base/time.hpp"

// The account of a process's timed waits, for the `report` option.
namespace hotprims::report {

enum class Kind { kSleep, kPark, kObjectWait };
inline constexpr std::size_t kKinds = 3;

// One wait that is over.
struct Entry {
  std::optional<Nanos> lateness;  // none if it ended before its time
  Nanos spun{};
  bool was_refused = false;
};

struct Totals {
  Counter calls;
  Counter refused;
  Counter spun_nanos;
  Histogram lateness;

  void add(const Entry& entry);
  void add(const Totals& other);
};

// One thread's waits. Only that thread adds to them, so waiting takes no lock.
struct Account {
  std::array<Totals, kKinds> by_kind;

  [[nodiscard]] std::int64_t calls() const;

 private:
  friend class Ledger;

  std::string name_;
  std::size_t place_ = 0;  // among the open accounts
};

// It holds an account for each live thread that has waited, and for the busiest that have ended.
class Ledger {
 public:
  static constexpr std::size_t kThreadsShown = 20;

  Account* open();
  void rename(Account& account, std::string name);
  void close(Account* account);  // which the ledger may then delete

  // A table with a row for each kind of wait, and for each of the busiest threads.
  std::string text();

  Ledger() = default;
  ~Ledger();
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

 private:
  std::mutex lock_;  // guards all but the counters of open accounts
  std::vector<Account*> open_;
  std::vector<Account*> closed_;
  Account others_;  // the sum of all that were closed and not kept
};

}  // namespace hotprims::report
