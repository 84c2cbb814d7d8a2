#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "launcher/audit/processor.hpp"
#include "launcher/audit/strings.hpp"
#include "prims/base/result.hpp"

namespace hotprims::audit {

// The name and descriptor of a JNINativeMethod.
struct TableRow {
  std::string name;
  std::string descriptor;

  auto operator<=>(const TableRow&) const = default;
};

struct FoundRow : TableRow {
  // Otherwise it is null. It may be filled in at run time, or be no row but one for GetMethodID.
  bool has_function = true;
};

// Rows that lie one after another. Nothing marks a table's end, so they may be of several tables.
using RowRun = std::vector<FoundRow>;

// What the audit needs to know of one ELF library.
struct Library {
  // Whether its code calls RegisterNatives. A match can be chance, but the lack of one cannot.
  enum class Registers { kNever, kCannotTell, kProbably };

  Processor processor;
  std::set<std::string, std::less<>> exports;               // those that start with "Java_"
  std::set<std::string, std::less<>> hidden;                // likewise, defined and not exported
  std::map<std::string, std::string, std::less<>> mangled;  // from a "Java_" name to its C++ symbol
  std::vector<std::string> needed;
  std::vector<RowRun> runs;
  Strings strings;  // empty if it never registers
  Registers registers = Registers::kNever;
  bool has_entry = false;  // The VM can call into it.
  bool has_on_load = false;
  bool is_stripped = false;
  bool is_vm = false;
  bool reads_own_path = false;  // as Netty does, to learn the package that it was shaded into
};

// "ELF", "PE" and so on, from a file's first bytes.
std::optional<std::string_view> format_of(std::string_view bytes);

// A failure says what is wrong with the file, and leaves it to the caller to name it.
Result<Library> read_library(std::span<std::uint8_t> bytes);

}  // namespace hotprims::audit
