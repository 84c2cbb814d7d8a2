#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>

#include "prims/base/histogram.hpp"
#include "prims/policy/hand_offs.hpp"
#include "prims/policy/plan.hpp"

// The accounts of a process's waits. A thread adds to its own with no lock, while others may read.
namespace hotprims::ledger {

// Of timed waits of one kind.
struct Totals {
  Counter calls;
  std::array<Counter, policy::kRefusals> by_refusal;

  // Of those that lasted to their deadline.
  Histogram lateness;
  Counter precise;
  Counter plain;
  Counter blocks;
  Counter spins;

  Counter spun_nanos;
  Counter price_nanos;

  [[nodiscard]] std::int64_t refused() const;
  void add(const Totals& other);
};

// Of waits that were likely to end in a hand-off.
struct HandOffTotals {
  Counter caught;
  Counter missed;
  std::array<Counter, policy::kRefusals> by_refusal;
  Counter spun_nanos;
  Counter saved_nanos;
  Counter saved_cpu_nanos;  // on blocks, before the spins are taken off

  [[nodiscard]] std::int64_t refused() const;
  [[nodiscard]] std::int64_t calls() const { return caught.value() + missed.value() + refused(); }
  void add(const HandOffTotals& other);
};

struct Figures {
  std::array<Totals, policy::kKinds> by_kind;
  HandOffTotals hand_offs;

  [[nodiscard]] Totals all_kinds() const;
  [[nodiscard]] std::int64_t calls() const;
  void add(const Figures& other);
};

// One thread's. All but the Ledger's use of it is for that thread alone.
class Account {
 public:
  Account() = default;
  ~Account();
  Account(const Account&) = delete;
  Account& operator=(const Account&) = delete;

  // A timed wait that is over.
  void add(const policy::Request& request, const policy::Plan& plan, const policy::Outcome& outcome,
           Nanos price);

  // The first stage of a wait.
  void add(const policy::HandOffPlan& plan, const policy::HandOffOutcome& outcome,
           policy::HandOffs::Saving saving);

  // To read a name is slow, and threads are mostly renamed early in their lives.
  [[nodiscard]] bool is_name_due() const;

  // The first call also makes room for the figures, so that the end of a wait need not.
  void rename(const char* name);

  // Time that the VM did not see, for ThreadInfo.getWaitedTime() to include.
  void add_time_outside_vm(std::int64_t thread_id, Nanos time);

 private:
  friend class Ledger;

  std::atomic<Figures*> figures_{nullptr};       // only for the report: they take 7 KB
  std::atomic<std::string*> new_name_{nullptr};  // Whoever takes it out owns it.
  std::atomic<std::int64_t> thread_id_{0};
  std::atomic<Nanos::rep> outside_vm_{0};

  // The Ledger's.
  Account* next_new_ = nullptr;
  std::size_t place_ = 0;
  std::string name_;
};

}  // namespace hotprims::ledger
