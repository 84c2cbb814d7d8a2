#include "prims/observe/status.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "prims/base/text.hpp"
#include "prims/os/clock.hpp"
#include "prims/wait/engine.hpp"

namespace hotprims::observe {
namespace {

// In the order of policy::Refusal.
constexpr std::array<Reason, policy::kRefusals> kReasons{{
    {},
    {"not named", "the option threads does not match the thread."},
    {"polling", "waits of under 10 us, one after another. Only budget=unlimited serves those."},
    {"idle loop", "the same time again and again, past the allowance. Name the thread in threads."},
    {"no steady schedule", "past the allowance. Name the thread in threads."},
    {"load", "too little CPU was idle for so many waits. Name fewer in threads, or set budget=N%."},
    {"quota", "the cgroup was near its CPU quota. Raise that, or set budget=N%."},
    {"budget", "budget=N% was spent. Raise it, or name fewer in threads."},
    {"JFR", "its threshold is so low that it records sleeps of under 1 ms. Raise that."},
    {"given up", "see below."},
    {"bypassed", "the VM did not make the wait that hotprims expected, so it made its own."},
    {"real-time thread", "its spin could keep its waker off the core."},
}};

struct Mark {
  Nanos time;
  Nanos watcher_cpu;
};

constinit Mark bound{};
constinit Mark last_asked{};

std::vector<std::string> take_notes(wait::Engine& engine) {
  std::vector<std::string> notes;
  for (const std::string& pattern : engine.ledger().unmatched_patterns(engine.config())) {
    notes.push_back(concat("The pattern \"", escaped(pattern),
                           "\" in the option threads matched no thread that made a timed wait."));
  }
  if (engine.policy().budget().is_load_overdue()) {
    notes.emplace_back("The load could not be read, so the budget was that of a busy machine.");
  }
  if (engine.has_given_up()) {
    notes.emplace_back(
        "hotprims gave up and left all later waits to the VM: the kernel refused to block, "
        "or the clock stood still.");
  }
  return notes;
}

}  // namespace

Nanos Status::cpu_for_precision() const {
  return Nanos(waits.all.all_kinds().price_nanos.value()) + watcher_cpu;
}

Nanos Status::cpu_saved_by_hand_offs() const {
  return Nanos(waits.all.hand_offs.saved_cpu_nanos.value() -
               waits.all.hand_offs.spun_nanos.value());
}

double Status::each_second(std::int64_t count) const {
  return static_cast<double>(count) * ratio(1s, std::max<Nanos>(elapsed, 1ms));
}

void start_accounts() { last_asked = bound = {.time = os::now(), .watcher_cpu = 0ns}; }

Status take_status(Span span) {
  wait::Engine& engine = wait::engine();
  const Mark now{.time = os::now(), .watcher_cpu = engine.load_watcher().cpu_time()};
  const bool is_whole = span == Span::kSinceBound;
  const Mark start = is_whole ? bound : std::exchange(last_asked, now);
  return {.waits = is_whole ? engine.ledger().snapshot() : engine.ledger().changes(),
          .elapsed = now.time - start.time,
          .watcher_cpu = now.watcher_cpu - start.watcher_cpu,
          .notes = take_notes(engine)};
}

Reason reason_against_precision(policy::Refusal why) { return kReasons[std::to_underlying(why)]; }

Reason reason_against_hand_offs(policy::Refusal why) {
  if (why == policy::Refusal::kLoad) {
    return {"no free core", "other threads or processes needed the cores."};
  }
  if (why == policy::Refusal::kQuota) {
    return {"quota", "less than two cores of the cgroup's CPU quota were left. Raise that."};
  }
  return reason_against_precision(why);
}

std::string_view name_of(policy::Kind kind) {
  constexpr std::array<std::string_view, policy::kKinds> kNames{"sleep", "park", "Object.wait",
                                                                "select"};
  return kNames[std::to_underlying(kind)];
}

}  // namespace hotprims::observe
