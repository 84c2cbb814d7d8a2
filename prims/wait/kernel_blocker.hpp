#pragma once

#include <optional>

#include "prims/os/clock.hpp"
#include "prims/wait/staged_wait.hpp"

namespace hotprims::wait {

// Really blocks the calling thread, and keeps its timer slack out of all but a stock wait.
class KernelBlocker : public Blocker {
 public:
  KernelBlocker(const KernelBlocker&) = delete;
  KernelBlocker& operator=(const KernelBlocker&) = delete;

  Nanos now() final { return os::now(clock_); }
  End block_until(Nanos when, bool is_first) override;

 protected:
  // `known_slack` is the thread's timer slack when it last looked.
  KernelBlocker(os::Clock clock, policy::Grade grade, std::optional<Nanos>& known_slack)
      : clock_(clock), grade_(grade), known_slack_(known_slack) {}
  ~KernelBlocker() = default;

  [[nodiscard]] os::Clock clock() const { return clock_; }
  [[nodiscard]] policy::Grade grade() const { return grade_; }
  Nanos slack();

 private:
  // One block, with its timer set to this time.
  virtual End block(Nanos timer, bool is_first) = 0;

  os::Clock clock_;
  policy::Grade grade_;
  std::optional<Nanos>& known_slack_;
};

}  // namespace hotprims::wait
