#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "prims/ledger/figures.hpp"
#include "prims/policy/hand_offs.hpp"
#include "prims/policy/plan.hpp"

namespace hotprims::ledger {

// One thread's. All but the Ledger's use of it is for that thread alone.
//
// Every timed wait is counted. But only the clock can tell how a wait that the VM has made ended,
// and to read it costs more than all the rest. So one such wait in a few stands for the others.
class Account {
 public:
  Account() = default;
  ~Account() { delete new_name_.load(); }
  Account(const Account&) = delete;
  Account& operator=(const Account&) = delete;

  // A timed wait begins, after so many that went to the VM unplanned, refused as the last one was.
  // This makes room for its figures, so that its end need not.
  void begin(policy::Kind kind, int unplanned);

  // Whether to read the clock after a wait whose end is not known.
  [[nodiscard]] bool wants_sample(policy::Kind kind) const {
    return samples_ < kFirstSamples || unsampled_[std::to_underlying(kind)] >= kUnsampled;
  }

  enum class Ending : std::uint8_t { kKnown, kSampled, kUnknown };

  // A timed wait is over.
  void add(const policy::Request& request, const policy::Plan& plan, const policy::Outcome& outcome,
           Nanos price, Ending ending = Ending::kKnown);

  // One has been woken before it needed a plan.
  void add_woken(policy::Kind kind);

  // The first stage of a wait.
  void add(const policy::HandOffPlan& plan, const policy::HandOffOutcome& outcome,
           policy::HandOffs::Saving saving);

  // To read a name is slow, and threads are mostly renamed early in their lives.
  bool takes_name();
  void rename(const char* name) { delete new_name_.exchange(new std::string(name)); }

  // Time that the VM did not see, for ThreadInfo.getWaitedTime() to include.
  void add_time_outside_vm(std::int64_t thread_id, Nanos time);

 private:
  friend class Ledger;

  static constexpr std::uint8_t kFirstSamples = 64;
  static constexpr std::uint8_t kUnsampled = 6;  // Seven divides no short cycle of waits.

  std::uint32_t names_offered_ = 0;
  std::uint8_t samples_ = 0;
  std::array<std::uint8_t, policy::kKinds> unsampled_{};
  policy::Kind last_kind_{};
  policy::Refusal last_refusal_{};
  Figures figures_;
  std::atomic<std::string*> new_name_{nullptr};  // Whoever takes it out owns it.
  std::atomic<std::int64_t> thread_id_{0};
  std::atomic<Nanos::rep> outside_vm_{0};

  // The Ledger's.
  Account* next_new_ = nullptr;
  std::size_t place_ = 0;
  std::string name_;
  std::unique_ptr<Figures> mark_;
};

}  // namespace hotprims::ledger
