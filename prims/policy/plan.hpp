#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "prims/base/time.hpp"
#include "prims/os/deadline.hpp"

// The three values of a wait: what was asked for, what we mean to do, and what came of it.
namespace hotprims::policy {

enum class Kind : std::uint8_t { kSleep, kPark, kObjectWait, kSelect };
inline constexpr std::array kAllKinds{Kind::kSleep, Kind::kPark, Kind::kObjectWait, Kind::kSelect};
inline constexpr std::size_t kKinds = kAllKinds.size();

// What the VM does with the time that a wait spends inside it.
enum class Watch : std::uint8_t {
  kNothing,
  kSums,        // for ThreadInfo.getWaitedTime()
  kMayRecord,   // as a JFR event, if the wait is held up for long enough
  kWillRecord,  // as a JFR event, along with the time that the VM was asked for
};

struct Request {
  Kind kind = Kind::kSleep;
  os::Deadline deadline{};
  Watch watch = Watch::kNothing;
  Nanos unit = 1ns;  // The VM's wait takes only multiples of this.

  // What the stock JDK adds to the length before it waits, or takes off.
  Nanos stock_rounding{};

  [[nodiscard]] Nanos length() const { return deadline.length(); }
};

enum class Grade : std::uint8_t {
  kStock,      // the VM's own wait
  kStretched,  // the same, held on to the deadline where the stock JDK would end before it
  kPlain,      // one block without timer slack, and no spin: late by the wake-up alone
  kPrecise,    // blocks until just before the deadline, and spins for the rest
};

// Why a timed wait is not precise, or why a wait does not spin for a hand-off that is likely.
enum class Refusal : std::uint8_t {
  kNone,
  kNotNamed,   // by the option threads
  kPoller,     // See Rank for these three.
  kIdleLoop,   // past the allowance
  kIrregular,  // past the allowance
  kLoad,       // The budget is spent, and this is what limits it.
  kQuota,
  kFixedBudget,
  kRecorded,  // JFR could not have recorded it.
  kGivenUp,   // Our way of waiting does not work in this process.
  kBypassed,  // The VM waited in a way that we could not take over.
  kRealTime,  // only of a hand-off
};
inline constexpr std::size_t kRefusals = 12;

// What a wait will cost beyond a stock one, once it is known how it went.
struct Quote {
  Nanos each_block{};
  Nanos besides{};  // mostly negative: the stock wait that it saves
};

// What a thread knows of another that it has woken.
struct Woken {
  enum class State : std::uint8_t {
    kSpinning,
    kUnknown,  // It is at the other end of a descriptor.
    kAsleep,
  };
  State state = State::kAsleep;
  bool awaits_future = false;
};

// The first stage, in which another thread may hand over to this one before it has blocked.
struct HandOffPlan {
  bool is_watched = false;     // The outcome is to say when the signal came.
  bool is_measured = false;    // and how much CPU the block took
  bool awaits_future = false;  // and may have spun for it in Java first
  Refusal refusal = Refusal::kNone;
  Nanos spin{};  // at most
};

struct Plan {
  HandOffPlan hand_off{};
  Nanos spin_on_alert{};  // See Succession.
  Grade grade = Grade::kStock;
  Refusal refusal = Refusal::kNone;
  bool is_measured = false;  // The outcome is to have the CPU time.
  bool wants_load = false;   // The load is due to be read again.
  int unplanned = 0;         // waits since the thread's last plan. See StandingRefusal.

  // The rest is for a wait that is not a stock one.

  // The time to ask the VM for. If that is less than the wait's length, we hold the VM's wait on or
  // finish outside it. Zero leaves all of the wait to us.
  Nanos in_vm{};
  bool spins_in_vm = false;   // or else after the VM has returned
  bool leaves_early = false;  // even so: `last_moment` is then the time of the way out

  Nanos max_spin{};
  Nanos margin{};       // how much sooner to start the spin, for the sake of the tail
  Nanos last_moment{};  // The stages end this early, so that tidying up is over by the deadline.
  Nanos overshoot{};    // how late to end on purpose, to see whether the thread makes up for it

  bool is_timer = false;            // as Succession has it
  const void* successor = nullptr;  // to alert

  Quote quote{};
};

enum class End : std::uint8_t {
  kWoken,
  kTimedOut,
  kClockStepped,  // It went back, so the deadline means nothing now.
  kFailed,        // The kernel would not block, or the clock does not run.
};

// Of a wait that was watched.
struct HandOffOutcome {
  Nanos spun{};
  Nanos signalled_after = kForever;
  bool was_caught = false;  // by the spin. The rest is for a wait that blocked.
  bool came_from_own_core = false;

  // From the signal until the thread ran. If that is not known, it is part of `signalled_after`.
  std::optional<Nanos> wake_up{};
  std::optional<Nanos> cpu{};
};

struct Outcome {
  std::optional<HandOffOutcome> hand_off{};
  End end = End::kWoken;
  int blocks = 0;  // Ours, as is the spin. Both are zero if the VM did the waiting.
  Nanos spun{};

  // These two are taken only if somebody wants them.
  std::optional<Nanos> lateness{};  // none if it ended before its time
  std::optional<Nanos> cpu{};       // without the spin
};

}  // namespace hotprims::policy
