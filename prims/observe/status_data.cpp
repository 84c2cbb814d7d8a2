// A Status for programs. Its fields are listed once, for JSON and for the MXBean alike.

#include <utility>

#include "prims/base/text.hpp"
#include "prims/observe/status.hpp"

namespace hotprims::observe {
namespace {

using ledger::HandOffTotals;
using ledger::Totals;
using policy::Refusal;

struct Field {
  std::string_view name;
  std::string value;
  bool is_text = false;
};

using Record = std::vector<Field>;

struct Table {
  std::string_view name;
  std::vector<Record> records{};
};

Field text(std::string_view name, std::string_view value) {
  return {name, std::string(value), true};
}

Field count(std::string_view name, std::int64_t value) { return {name, concat(value)}; }

Field millis(std::string_view name, Nanos time) { return {name, decimal(ratio(time, 1ms))}; }

Field millis(std::string_view name, const Counter& nanos) {
  return millis(name, Nanos(nanos.value()));
}

Record of_waits(const Status& status, policy::Kind kind, const Totals& totals) {
  const bool has_any = totals.lateness.count() > 0;
  const auto lateness = [&](std::string_view name, int percent) {
    return Field{name, has_any ? decimal(ratio(totals.lateness.percentile(percent), 1us)) : "null"};
  };
  return {text("kind", name_of(kind)),
          {"per_second", decimal(status.each_second(totals.calls()))},
          count("calls", totals.calls()),
          count("woken", totals.woken.value()),
          count("refused", totals.refused()),
          lateness("p50_micros", 50),
          lateness("p90_micros", 90),
          lateness("p99_micros", 99),
          lateness("max_micros", 100),
          count("precise", totals.precise.value()),
          count("plain", totals.plain.value()),
          count("stock", totals.stock()),
          count("blocks", totals.blocks.value()),
          count("spins", totals.spins.value()),
          millis("spin_millis", totals.spun_nanos),
          millis("cost_millis", totals.price_nanos)};
}

Record of_hand_offs(const Status& status, const HandOffTotals& totals) {
  return {{"per_second", decimal(status.each_second(totals.caught.value()))},
          count("caught", totals.caught.value()),
          count("missed", totals.missed.value()),
          count("refused", totals.refused()),
          millis("saved_millis", totals.saved_nanos),
          millis("spin_millis", totals.spun_nanos),
          millis("block_millis", totals.saved_cpu_nanos)};
}

Table of_refusals(std::string_view name, const std::array<Counter, policy::kRefusals>& counts,
                  Reason (*explain)(Refusal)) {
  Table table{name};
  for (std::size_t why = 1; why < counts.size(); ++why) {
    if (counts[why].value() == 0) continue;
    const Reason reason = explain(static_cast<Refusal>(why));
    table.records.push_back({text("reason", reason.name), count("count", counts[why].value()),
                             text("advice", reason.advice)});
  }
  return table;
}

Record of_process(const Status& status) {
  return {{"active", status.is_on ? "true" : "false"},
          text("options", status.options),
          millis("elapsed_millis", status.elapsed),
          millis("cpu_cost_millis", status.cpu_for_precision()),
          millis("cpu_saved_millis", status.cpu_saved_by_hand_offs())};
}

std::vector<Table> tables_of(const Status& status) {
  const ledger::Figures& all = status.waits.all;
  Table waits{"waits"};
  for (const policy::Kind kind : policy::kAllKinds) {
    waits.records.push_back(of_waits(status, kind, all.of(kind)));
  }

  Table thread_waits{"thread_waits"};
  Table thread_hand_offs{"thread_hand_offs"};
  for (const auto& [name, figures] : status.waits.busiest) {
    const auto add = [thread = text("thread", name)](Table& table, Record record) {
      record.insert(record.begin(), thread);
      table.records.push_back(std::move(record));
    };
    for (const policy::Kind kind : policy::kAllKinds) {
      const Totals totals = figures.of(kind);
      if (totals.calls() > 0) add(thread_waits, of_waits(status, kind, totals));
    }
    if (figures.hand_offs.calls() > 0) {
      add(thread_hand_offs, of_hand_offs(status, figures.hand_offs));
    }
  }

  Table notes{"notes"};
  for (const std::string& note : status.notes) notes.records.push_back({text("text", note)});
  return {waits,
          thread_waits,
          of_refusals("refusals", all.all_kinds().by_refusal, &reason_against_precision),
          thread_hand_offs,
          of_refusals("hand_off_refusals", all.hand_offs.by_refusal, &reason_against_hand_offs),
          notes};
}

std::string json_string(std::string_view value) {
  std::string json = "\"";
  for (const char letter : value) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte == 0x7F || byte == '"' || byte == '\\') {
      json += "\\u" + hex(byte, 4);
    } else {
      json += letter;
    }
  }
  return json + '"';
}

std::string json_members(const Record& record) {
  std::string json;
  for (const auto& [name, value, is_text] : record) {
    json += concat(json.empty() ? "\"" : ",\"", name, "\":", is_text ? json_string(value) : value);
  }
  return json;
}

std::string row(std::string_view table, const Record& record) {
  std::string line(table);
  for (const Field& field : record) line += concat("\t", field.name, "=", escaped(field.value));
  return line + "\n";
}

}  // namespace

std::string as_json(const Status& status) {
  std::string json = concat("{", json_members(of_process(status)), ",\"hand_offs\":{",
                            json_members(of_hand_offs(status, status.waits.all.hand_offs)), "}");
  for (const Table& table : tables_of(status)) {
    json += concat(",\"", table.name, "\":[");
    for (const Record& record : table.records) {
      json += concat(json.ends_with('[') ? "{" : ",{", json_members(record), "}");
    }
    json += "]";
  }
  return json + "}";
}

std::string as_rows(const Status& status) {
  std::string rows = row("", of_process(status)) +
                     row("hand_offs", of_hand_offs(status, status.waits.all.hand_offs));
  for (const Table& table : tables_of(status)) {
    for (const Record& record : table.records) rows += row(table.name, record);
  }
  return rows;
}

}  // namespace hotprims::observe
