#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prims/ledger/ledger.hpp"

// The one snapshot behind the report at exit, `hotprims status`, Hotprims.status() and the MXBean.
// docs/status.md explains its figures.
namespace hotprims::observe {

struct Status {
  ledger::Snapshot waits;
  Nanos elapsed{};
  Nanos watcher_cpu{};               // for reading the load
  std::vector<std::string> notes{};  // on what else is amiss

  // Only the library's entry knows these.
  bool is_on = true;
  std::string options{};

  [[nodiscard]] Nanos cpu_for_precision() const;
  [[nodiscard]] Nanos cpu_saved_by_hand_offs() const;  // less than nothing, if they have cost some
  [[nodiscard]] double each_second(std::int64_t count) const;
};

enum class Span {
  kSinceBound,
  kSinceLastAsked,  // for this span
};

// Call it once, as the tables are bound.
void start_accounts();

Status take_status(Span span);

// Why waits were refused, and what to do about it.
struct Reason {
  std::string_view name;
  std::string_view advice;
};
Reason reason_against_precision(policy::Refusal why);
Reason reason_against_hand_offs(policy::Refusal why);

std::string_view name_of(policy::Kind kind);

// The tables alone, and the same under a heading and with a column of rates.
std::string as_report(const Status& status);
std::string as_text(const Status& status);

std::string as_json(const Status& status);

// What JSON has, for the MXBean. Each object is a line: the name of its array, and then
// "name=value" for each member, all separated by tabs.
std::string as_rows(const Status& status);

}  // namespace hotprims::observe
