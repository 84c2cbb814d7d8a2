#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "prims/ledger/account.hpp"
#include "prims/policy/config.hpp"

namespace hotprims::ledger {

struct ThreadFigures {
  std::string name;
  Figures figures;
};

// The accounts at one moment.
struct Snapshot {
  Figures all;
  std::vector<ThreadFigures> busiest;  // the busiest first
};

// It holds an account for each live thread that has opened one, and for the busiest that have
// ended. Only readers and threads that exit take its lock, never one that is about to wait.
class Ledger {
 public:
  static constexpr std::size_t kThreadsShown = 20;

  Ledger() = default;
  ~Ledger();
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  Account* open();
  void close(Account* account);  // which the ledger may then delete

  Snapshot snapshot();

  // What has been added since the last call of this. From the first call on, each account takes
  // twice its memory.
  Snapshot changes();

  // A thread of this name has made a timed wait.
  void note_matches(const policy::Config& config, const char* thread_name);
  void forget_matches() { matched_patterns_ = 0; }
  [[nodiscard]] std::vector<std::string> unmatched_patterns(const policy::Config& config) const;

  // By the Java id of each live thread that has any.
  std::map<std::int64_t, Nanos> times_outside_vm();

  // Of one thread, or of all if `thread_id` is zero.
  void reset_time_outside_vm(std::int64_t thread_id);

 private:
  static constexpr std::size_t kPatternsFollowed = 64;

  void take_in_new_accounts();

  // Of the figures that `read` gives for each account.
  template <typename Read>
  Snapshot gather(const Figures& others, Read read);

  std::atomic<Account*> newest_{nullptr};  // a list of those opened since the lock was last held
  std::atomic<std::uint64_t> matched_patterns_{0};

  std::mutex lock_;  // guards what follows
  std::vector<Account*> open_;
  std::vector<Account*> closed_;
  Figures others_;  // the sum of all that were closed and not kept
  Figures others_mark_;
};

}  // namespace hotprims::ledger
