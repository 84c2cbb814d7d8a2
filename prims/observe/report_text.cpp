#include "prims/observe/report_text.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string_view>

#include "prims/base/text.hpp"

namespace hotprims::observe {
namespace {

using ledger::HandOffTotals;
using ledger::Snapshot;
using ledger::ThreadFigures;
using ledger::Totals;

constexpr std::array<std::string_view, policy::kKinds> kKindNames{"sleep", "park", "Object.wait",
                                                                  "select"};

// In the order of policy::Refusal.
constexpr std::array<std::string_view, policy::kRefusals> kReasons{
    "",
    "not named: the option threads does not match the thread.",
    "polling: waits of under 10 us, one after another. Only budget=unlimited serves those.",
    "idle loop: the same time again and again, past the allowance. Name the thread in threads.",
    "no steady schedule: past the allowance. Name the thread in threads.",
    "load: too little CPU was idle for so many waits. Name fewer in threads, or set budget=N%.",
    "quota: the cgroup was near its CPU quota. Raise that, or set budget=N%.",
    "budget: budget=N% was spent. Raise it, or name fewer in threads.",
    "JFR: its threshold is so low that it records sleeps of under 1 ms. Raise that.",
    "given up: see below.",
    "bypassed: the VM did not make the wait that hotprims expected, so it made its own.",
    "",
};

std::string_view reason_against_hand_offs(policy::Refusal refusal) {
  switch (refusal) {
    case policy::Refusal::kLoad:
      return "no free core: other threads or processes needed the cores.";
    case policy::Refusal::kQuota:
      return "quota: less than two cores of the cgroup's CPU quota were left. Raise that.";
    case policy::Refusal::kRealTime:
      return "real-time thread: its spin could keep its waker off the core.";
    default:
      return kReasons[static_cast<std::size_t>(refusal)];
  }
}

// Whole numbers only, since %f would follow the program's locale.
std::string decimal(Nanos time, Nanos unit) {
  const std::int64_t tenths = (time + unit / 20) / (unit / 10);
  return concat(tenths / 10, ".", tenths % 10);
}

std::string aligned(const std::string& text, std::size_t width) {
  return std::string(width - std::min(width - 1, text.size()), ' ') + text;
}

std::string counts(std::initializer_list<std::int64_t> numbers) {
  std::string text;
  for (const std::int64_t number : numbers) text += aligned(concat(number), text.empty() ? 10 : 11);
  return text;
}

std::string millis(const Counter& nanos) { return aligned(decimal(Nanos(nanos.value()), 1ms), 10); }

std::string lateness_cells(const Totals& totals) {
  const std::int64_t timed_out = totals.lateness.count();
  const std::int64_t woken = std::max<std::int64_t>(totals.calls.value() - timed_out, 0);
  std::string text = counts({totals.calls.value(), woken, totals.refused()});
  for (const int percent : {50, 90, 99, 100}) {
    text += aligned(timed_out == 0 ? "-" : decimal(totals.lateness.percentile(percent), 1us), 10);
  }
  return text + millis(totals.spun_nanos);
}

std::string service_cells(const Totals& totals) {
  const std::int64_t served = totals.precise.value() + totals.plain.value();
  return counts({totals.precise.value(), totals.plain.value(),
                 std::max<std::int64_t>(totals.lateness.count() - served, 0), totals.blocks.value(),
                 totals.spins.value()}) +
         millis(totals.price_nanos);
}

// A name must not be able to end its line, or to speak to a terminal.
std::string in_quotes(std::string_view name) {
  std::string text = "\"";
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte == 0x7F || letter == '"' || letter == '\\') {
      text += "\\x" + hex(byte, 2);
    } else {
      text += letter;
    }
  }
  return text + '"';
}

// A row for each kind of wait, and then for each kind that one of the busiest threads has used.
std::string table(const Snapshot& waits, std::string_view heading,
                  std::string (*cells)(const Totals&)) {
  std::string text(heading);
  for (std::size_t kind = 0; kind < policy::kKinds; ++kind) {
    text += concat("\n", cells(waits.all.by_kind[kind]), "  ", kKindNames[kind]);
  }
  for (const ThreadFigures& thread : waits.busiest) {
    for (std::size_t kind = 0; kind < policy::kKinds; ++kind) {
      const Totals& totals = thread.figures.by_kind[kind];
      if (totals.calls.value() == 0) continue;
      text += concat("\n", cells(totals), "  ", kKindNames[kind], " in ", in_quotes(thread.name));
    }
  }
  return text;
}

std::string refusals(const Snapshot& waits, const Totals& all) {
  if (all.refused() == 0) return "";
  std::string text = "\n\n   refused  why";
  for (std::size_t why = 1; why < policy::kRefusals; ++why) {
    if (all.by_refusal[why].value() == 0) continue;
    text += concat("\n", counts({all.by_refusal[why].value()}), "  ", kReasons[why]);
    const auto refused = [why](const ThreadFigures& thread) {
      return thread.figures.all_kinds().by_refusal[why].value();
    };
    const auto most = std::ranges::max_element(waits.busiest, {}, refused);
    if (most == waits.busiest.end() || refused(*most) == 0) continue;
    text += concat("\n            ", refused(*most), " of them in ", in_quotes(most->name));
  }
  return text;
}

std::string hand_off_cells(const HandOffTotals& totals) {
  return counts({totals.caught.value(), totals.missed.value(), totals.refused()}) +
         millis(totals.saved_nanos) + millis(totals.spun_nanos) + millis(totals.saved_cpu_nanos);
}

std::string hand_offs(const Snapshot& waits) {
  const HandOffTotals& all = waits.all.hand_offs;
  if (all.calls() == 0) return "";
  std::string text = "\n\n    caught     missed    refused  saved ms   spin ms  block ms";
  text += concat("\n", hand_off_cells(all), "  hand-offs");
  for (const ThreadFigures& thread : waits.busiest) {
    const HandOffTotals& totals = thread.figures.hand_offs;
    if (totals.calls() == 0) continue;
    text += concat("\n", hand_off_cells(totals), "  hand-offs in ", in_quotes(thread.name));
  }
  for (std::size_t why = 0; why < policy::kRefusals; ++why) {
    if (all.by_refusal[why].value() == 0) continue;
    text += concat("\n", aligned(concat(all.by_refusal[why].value()), 32), "  ",
                   reason_against_hand_offs(static_cast<policy::Refusal>(why)));
  }
  return text;
}

std::string cost(const Status& status, const Totals& all) {
  const Nanos cpu = Nanos(all.price_nanos.value()) + status.watcher_cpu;
  const Nanos each_second = scaled(1s, ratio(cpu, std::max(status.elapsed, 1ns)));
  return concat("\n\nCPU beyond the stock JDK's: about ", decimal(cpu, 1ms), " ms in ",
                decimal(status.elapsed, 1s), " s, or ", decimal(each_second, 10ms), "% of a core.");
}

std::string notes(const Status& status) {
  std::string text;
  for (const std::string& pattern : status.unmatched_patterns) {
    text += concat("\nThe pattern ", in_quotes(pattern),
                   " in the option threads matched no thread that made a timed wait.");
  }
  if (status.is_load_overdue) {
    text += "\nThe load could not be read, so the budget was that of a busy machine.";
  }
  if (status.has_given_up) {
    text +=
        "\nhotprims gave up and left all later waits to the VM: the kernel refused to block, "
        "or the clock stood still.";
  }
  return text;
}

}  // namespace

std::string as_text(const Status& status) {
  const Totals all = status.waits.all.all_kinds();
  return concat(
      table(status.waits,
            "     calls      woken    refused    p50 us    p90 us    p99 us    max us   spin ms",
            &lateness_cells),
      "\n\n",
      table(status.waits, "   precise      plain      stock     blocks      spins   cost ms",
            &service_cells),
      refusals(status.waits, all), hand_offs(status.waits), cost(status, all), notes(status));
}

}  // namespace hotprims::observe
