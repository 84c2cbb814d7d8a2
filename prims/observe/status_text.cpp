// A Status for people.

#include <algorithm>
#include <initializer_list>

#include "prims/base/text.hpp"
#include "prims/observe/status.hpp"

namespace hotprims::observe {
namespace {

using ledger::HandOffTotals;
using ledger::Snapshot;
using ledger::ThreadFigures;
using ledger::Totals;
using policy::Refusal;

std::string aligned(const std::string& text, std::size_t width) {
  return std::string(width - std::min(width - 1, text.size()), ' ') + text;
}

std::string counts(std::initializer_list<std::int64_t> numbers) {
  std::string text;
  for (const std::int64_t number : numbers) text += aligned(concat(number), text.empty() ? 10 : 11);
  return text;
}

std::string in(Nanos unit, Nanos time) { return decimal(ratio(time, unit)); }

std::string millis(const Counter& nanos) { return aligned(in(1ms, Nanos(nanos.value())), 10); }

std::string in_thread(const ThreadFigures& thread) {
  return concat(" in \"", escaped(thread.name), "\"");
}

std::string explained(Reason reason) { return concat("  ", reason.name, ": ", reason.advice); }

// The first column, which the report at exit goes without.
struct Rates {
  const Status* status;

  [[nodiscard]] std::string_view heading() const { return status != nullptr ? "     per s" : ""; }
  [[nodiscard]] std::string of(std::int64_t count) const {
    return status != nullptr ? aligned(decimal(status->each_second(count)), 10) : "";
  }
};

std::string lateness_cells(const Totals& totals) {
  std::string text = counts({totals.calls(), totals.woken.value(), totals.refused()});
  const bool has_any = totals.lateness.count() > 0;
  for (const int percent : {50, 90, 99, 100}) {
    text += aligned(has_any ? in(1us, totals.lateness.percentile(percent)) : "-", 10);
  }
  return text + millis(totals.spun_nanos);
}

std::string service_cells(const Totals& totals) {
  return counts({totals.precise.value(), totals.plain.value(), totals.stock(),
                 totals.blocks.value(), totals.spins.value()}) +
         millis(totals.price_nanos);
}

// A row for each kind of wait, and then for each kind that one of the busiest threads has used.
std::string table(const Snapshot& waits, Rates rates, std::string_view heading,
                  std::string (*cells)(const Totals&)) {
  std::string text = concat(rates.heading(), heading);
  const auto add_row = [&](const Totals& totals, policy::Kind kind, std::string_view where) {
    text += concat("\n", rates.of(totals.calls()), cells(totals), "  ", name_of(kind), where);
  };
  for (const policy::Kind kind : policy::kAllKinds) add_row(waits.all.of(kind), kind, "");
  for (const ThreadFigures& thread : waits.busiest) {
    for (const policy::Kind kind : policy::kAllKinds) {
      const Totals totals = thread.figures.of(kind);
      if (totals.calls() > 0) add_row(totals, kind, in_thread(thread));
    }
  }
  return text;
}

std::string refusals(const Snapshot& waits) {
  const Totals all = waits.all.all_kinds();
  if (all.refused() == 0) return "";
  std::string text = "\n\n   refused  why";
  for (std::size_t why = 1; why < policy::kRefusals; ++why) {
    if (all.by_refusal[why].value() == 0) continue;
    text += concat("\n", counts({all.by_refusal[why].value()}),
                   explained(reason_against_precision(static_cast<Refusal>(why))));
    const auto refused = [why](const ThreadFigures& thread) {
      return thread.figures.all_kinds().by_refusal[why].value();
    };
    const auto most = std::ranges::max_element(waits.busiest, {}, refused);
    if (most == waits.busiest.end() || refused(*most) == 0) continue;
    text += concat("\n            ", refused(*most), " of them", in_thread(*most));
  }
  return text;
}

std::string hand_offs(const Snapshot& waits, Rates rates) {
  const HandOffTotals& all = waits.all.hand_offs;
  if (all.calls() == 0) return "";
  std::string text = concat("\n\n", rates.heading(),
                            "    caught     missed    refused  saved ms   spin ms  block ms");
  const auto add_row = [&](const HandOffTotals& totals, std::string_view where) {
    text += concat("\n", rates.of(totals.caught.value()),
                   counts({totals.caught.value(), totals.missed.value(), totals.refused()}),
                   millis(totals.saved_nanos), millis(totals.spun_nanos),
                   millis(totals.saved_cpu_nanos), "  hand-offs", where);
  };
  add_row(all, "");
  for (const ThreadFigures& thread : waits.busiest) {
    if (thread.figures.hand_offs.calls() > 0) add_row(thread.figures.hand_offs, in_thread(thread));
  }
  for (std::size_t why = 1; why < policy::kRefusals; ++why) {
    if (all.by_refusal[why].value() == 0) continue;
    text += concat("\n", aligned(concat(all.by_refusal[why].value()), rates.heading().size() + 32),
                   explained(reason_against_hand_offs(static_cast<Refusal>(why))));
  }
  return text;
}

std::string cpu_line(std::string_view what, Nanos cpu, const Status& status) {
  return concat("\n", what, ": about ", in(1ms, cpu), " ms in ", in(1s, status.elapsed), " s, or ",
                decimal(status.each_second(cpu.count()) / Nanos(10ms).count()), "% of a core.");
}

std::string tables(const Status& status, Rates rates) {
  const Snapshot& waits = status.waits;
  std::string text = concat(
      table(waits, rates,
            "     calls      woken    refused    p50 us    p90 us    p99 us    max us   spin ms",
            &lateness_cells),
      "\n\n",
      table(waits, {}, "   precise      plain      stock     blocks      spins   cost ms",
            &service_cells),
      refusals(waits), hand_offs(waits, rates), "\n",
      cpu_line("CPU beyond the stock JDK's", status.cpu_for_precision(), status));
  if (waits.all.hand_offs.calls() > 0) {
    text += cpu_line("CPU saved by hand-offs", status.cpu_saved_by_hand_offs(), status);
  }
  for (const std::string& note : status.notes) text += "\n" + note;
  return text;
}

}  // namespace

std::string as_report(const Status& status) { return tables(status, {}); }

std::string as_text(const Status& status) {
  return concat("hotprims is ", status.is_on ? "on" : "off", ", with ", escaped(status.options),
                "\n\n", tables(status, {&status}));
}

}  // namespace hotprims::observe
