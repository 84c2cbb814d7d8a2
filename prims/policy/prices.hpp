#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "prims/policy/cadence.hpp"
#include "prims/policy/length_class.hpp"
#include "prims/policy/plan.hpp"

namespace hotprims::policy {

// The CPU that our waits cost beyond what the same program would spend on the stock JDK.
//
// It is learned from the thread's CPU clock, which one wait in many reads. Waits that we refuse
// are measured too, so the stock price is known just when the budget binds. All threads share the
// figures, and an update lost in a race does no harm.
class Prices {
 public:
  // `work` is the time that the thread takes between two waits.
  [[nodiscard]] Quote quote(const Request& request, Rank rank, Nanos work) const;

  // Of a wait that went so.
  static Nanos price(const Quote& quote, const Outcome& outcome);

  // From a wait that was measured.
  void learn(const Request& request, Grade grade, const Outcome& outcome);

 private:
  // A mean that follows the latest few dozen samples.
  class Mean {
   public:
    [[nodiscard]] Nanos value_or(Nanos guess) const;
    void add(Nanos sample, Nanos guess);

   private:
    std::atomic<std::int32_t> nanos_{0};
    std::atomic<std::int32_t> samples_{0};
  };

  struct alignas(32) Row {
    Mean our_block;  // with the way into the VM and out again
    Mean stock_wait;
    Mean stock_lateness;
  };

  static std::size_t row_of(const Request& request);

  std::array<Row, kKinds * kLengthClasses> rows_{};
};

}  // namespace hotprims::policy
