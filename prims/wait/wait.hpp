#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "prims/policy/plan.hpp"
#include "prims/wait/doorbell.hpp"
#include "prims/wait/staged_wait.hpp"
#include "prims/wait/thread_blocker.hpp"
#include "prims/wait/waiter.hpp"

namespace hotprims::wait {

// The thread that waits, as far as the engine needs to know it.
class Caller {
 public:
  static constexpr std::size_t kLongestName = 256;  // in characters, of up to three bytes each
  using Name = std::array<char, 3 * kLongestName + 1>;

  // Asked for seldom, but for each timed wait under the option threads.
  virtual Name name() = 0;

  // Whether the object that it is about to park for or wait on is a java.util.concurrent.Future.
  virtual bool awaits_future() = 0;

 protected:
  ~Caller() = default;
};

// One wait by the calling thread, of any kind, timed or not. It is planned as it is made, and is
// whole only once it is destroyed: its stages end a moment before the deadline, so that the caller
// can tidy up in that time and not after it.
//
// HotSpot's sleep, park and Object.wait each come down to one wait on a condition. Around that
// call the VM keeps all that debuggers, JMX and JFR see, and the permit and the wait set. So we let
// the VM do all that, and supply only the innermost call.
class Wait {
 public:
  // From top to bottom. A stock wait that is not watched for a hand-off stays at kPlanned.
  enum class Stage : std::uint8_t {
    kPlanned,     // -> kAnnounced, or kOutside if the VM takes no part
    kAnnounced,   // The VM is on its way in. -> kInVm, or kOver if it does not wait
    kInVm,        // We are its innermost wait. -> kOver, or kUnfinished to spin outside
    kUnfinished,  // The VM's part is done, and time is left. -> kOutside
    kOutside,     // -> kOver, or kUnfinished if the bell rang
    kOver,        // -> kUnfinished, if the VM's sleep has ended before the time that we kept back
  };

  Wait(const policy::Request& request, Caller& caller);
  ~Wait() {
    if (outcome_.hand_off) close_hand_off();
    if (request_.deadline.is_timed()) close();
  }
  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;

  [[nodiscard]] const policy::Request& request() const { return request_; }
  [[nodiscard]] const policy::Plan& plan() const { return plan_; }
  [[nodiscard]] Stage stage() const { return stage_; }

  // Whether the VM's own function, given the whole time, does all of this wait.
  [[nodiscard]] bool is_all_in_vm() const {
    return plan_.grade == policy::Grade::kStock || (plan_.spins_in_vm && kept_back() == 0ns);
  }

  // Runs `vm_wait`, which is to have the VM wait for plan().in_vm, and gives its result.
  template <typename VmWait>
  auto in_vm(VmWait vm_wait) {
    if (is_untouched()) return vm_wait();
    const Announcement announced(*this);
    return vm_wait();
  }

  // Whether we have no part in it, but perhaps to measure it.
  [[nodiscard]] bool is_untouched() const {
    return !stages_ && !plan_.hand_off.is_watched && plan_.spin_on_alert == 0ns;
  }

  // Does all of a wait in which the VM has no part.
  End run(Blocker& blocker);

  // Does the rest outside the VM. It ends early if `bell` rings, and can then be called again.
  End finish(Doorbell& bell);

  // What is left of the time that we kept back from the VM, however the clock has stepped.
  [[nodiscard]] Nanos left() const;

  // For libjvm's wait on a condition, with the timeout that it passes or kForever. Empty unless
  // this is the wait that the calling thread has announced, and we have made it.
  static std::optional<int> take_over(const HeldCondition& held, Nanos vm_end);

 private:
  class Announcement {
   public:
    explicit Announcement(Wait& wait);
    ~Announcement();
    Announcement(const Announcement&) = delete;
    Announcement& operator=(const Announcement&) = delete;

   private:
    Wait& wait_;
    Wait* outer_;  // An agent's callback may wait while the VM is on its way into our wait.
  };

  [[nodiscard]] Nanos kept_back() const { return request_.length() - plan_.in_vm; }
  [[nodiscard]] bool expects(Nanos vm_end) const;
  [[nodiscard]] bool spins_outside_vm() const;
  [[nodiscard]] policy::WakeDelays::Row& delays() const;
  [[nodiscard]] Nanos cpu_used() const;
  policy::Plan make_plan(Caller& caller);
  bool is_selected(Caller& caller);
  void plan_hand_off(Caller& caller, policy::Plan& plan);
  template <typename Rest>
  End hand_off_or(Blocker& blocker, const Doorbell* bell, Rest rest);
  End run_outside(Blocker& blocker);
  End run_in_vm(Blocker& blocker, Nanos vm_end);
  End block(Blocker& blocker);
  End spin(Blocker& blocker);
  void come_back_from_vm();
  void close_hand_off();
  void close();
  ledger::Account::Ending take_lateness(bool has_run_out);
  void enter(Stage next);
  End note(End end);
  void spin_through_last_moment() const;

  const policy::Request request_;
  const policy::Config& config_;
  Waiter& waiter_;
  const policy::Plan plan_;
  std::optional<StagedWait> stages_;  // unless the wait is a stock one
  Stage stage_ = Stage::kPlanned;
  Nanos cpu_at_start_{};
  Nanos left_vm_wait_at_{};
  policy::Outcome outcome_;
};

}  // namespace hotprims::wait
