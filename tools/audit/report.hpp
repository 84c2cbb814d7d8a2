#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/audit/inputs.hpp"

// The audit's result, and its two written forms. docs/audit.md lists every kind.
namespace hotprims::audit {

enum class Status { kLinked, kFinding, kUnknown, kOtherSystem };

struct Verdict {
  Status status;
  std::string_view kind;
  std::string library{};
  std::string symbol{};  // the one that links the method, or that nearly does
  std::string cause{};
  std::string fix{};
};

// A verdict on a native method, on a row that fits none, or with no method on a library.
struct Item {
  std::string class_name;
  std::string method;
  std::string descriptor;
  std::string platform;  // empty if no platform has anything for the class
  Verdict verdict;

  static Item of_library(Verdict verdict) { return {"", "", "", "", std::move(verdict)}; }
};

struct UnusedExport {
  std::string library;
  std::string symbol;
};

struct Report {
  struct Platform {
    std::string name;
    std::vector<std::string> libraries;
  };

  std::size_t classes = 0;
  std::size_t native_methods = 0;
  std::vector<Platform> platforms;
  std::string target;
  std::vector<std::string> for_target;  // the libraries whose loading was checked
  std::vector<Item> items;
  std::vector<UnusedExport> unused_exports;
  std::vector<UnreadFile> not_checked;

  [[nodiscard]] std::size_t count(Status status) const;

  // 0 when clean, 1 for findings, 3 when only unknowns remain.
  [[nodiscard]] int exit_status() const;
};

// Lists the methods that link only if `is_verbose`.
std::string to_text(const Report& report, bool is_verbose);

std::string to_json(const Report& report);

}  // namespace hotprims::audit
