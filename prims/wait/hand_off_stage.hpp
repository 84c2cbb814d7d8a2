#pragma once

#include <optional>

#include "prims/policy/plan.hpp"
#include "prims/wait/doorbell.hpp"
#include "prims/wait/staged_wait.hpp"

namespace hotprims::wait {

// The first stage of a wait that is watched for a hand-off. It is made just before the block.
class HandOffStage {
 public:
  // With no bell, the signal is an event on a descriptor.
  HandOffStage(const policy::HandOffPlan& plan, const Doorbell* bell) : plan_(plan), bell_(bell) {}

  // Spins if the plan says so. False if the wait must go on to block.
  bool catches_signal(Blocker& blocker);

  // Once the whole wait is over. Empty if its events were there from the start.
  [[nodiscard]] std::optional<policy::HandOffOutcome> outcome(End end) const;

 private:
  const policy::HandOffPlan& plan_;
  const Doorbell* bell_;
  Nanos spun_{};
  Nanos blocked_at_{};
  bool has_spun_ = false;
  bool was_caught_ = false;
  int core_ = 0;
  Nanos cpu_at_block_{};
};

}  // namespace hotprims::wait
