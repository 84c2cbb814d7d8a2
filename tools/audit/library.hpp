#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prims/base/result.hpp"
#include "tools/audit/linkage.hpp"
#include "tools/audit/processor.hpp"
#include "tools/audit/strings.hpp"
#include "tools/audit/table_rows.hpp"

namespace hotprims::audit {

// What the audit needs to know of one ELF library.
struct Library {
  // Whether its code calls RegisterNatives. A match can be chance, but the lack of one cannot.
  enum class Registers { kNever, kCannotTell, kProbably };

  Processor processor;
  Names exports;                                            // those that start with "Java_"
  Names hidden;                                             // likewise, defined and not exported
  std::map<std::string, std::string, std::less<>> mangled;  // from a "Java_" name to its C++ symbol
  Linkage linkage;
  Names may_open;  // the libraries that it has the names of, if it has JNI_OnLoad and calls dlopen
  std::vector<RowRun> runs;
  Strings strings;  // empty if it never registers
  Registers registers = Registers::kNever;
  bool has_entry = false;  // The VM can call into it.
  bool has_on_load = false;
  bool is_stripped = false;
  bool is_vm = false;
  bool opens_libraries = false;
  bool reads_own_path = false;  // as Netty does, to learn the package that it was shaded into

  // By its short name or its long one.
  [[nodiscard]] bool exports_method(std::string_view class_name, std::string_view method,
                                    std::string_view descriptor) const;
};

// As "libz.so" and "libz.so.1.3" are.
bool is_shared_object_name(std::string_view name);

// Whether any of these "Java_" names is for a method of the class, or of one whose name only looks
// the same.
bool has_name_for(const Names& exports, std::string_view class_name);

// "ELF", "PE" and so on, from a file's first bytes.
std::optional<std::string_view> format_of(std::string_view bytes);

// A failure says what is wrong with the file, and leaves it to the caller to name it.
Result<Library> read_library(std::span<std::uint8_t> bytes);

}  // namespace hotprims::audit
