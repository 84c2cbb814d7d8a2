#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "tools/audit/inputs.hpp"
#include "tools/audit/jni_name.hpp"
#include "tools/audit/report.hpp"
#include "tools/audit/ties.hpp"

namespace hotprims::audit {

// Finds the symbol that a library's author meant for a method which does not link.
class NearMisses {
 public:
  // `wanted` has the short and the long name of every native method that was given.
  NearMisses(const LibraryFile& file, const Ties& ties, const Names& wanted);

  // It has the right name, and is hidden or has C++ linkage.
  [[nodiscard]] std::optional<Verdict> unexported(const NativeClass& type,
                                                  const Method& method) const;

  // It is exported, and has the wrong name.
  [[nodiscard]] std::optional<Verdict> misnamed(const NativeClass& type,
                                                const Method& method) const;

 private:
  struct Unused {
    std::string symbol;
    ExportName name;
  };

  [[nodiscard]] std::optional<Verdict> other_parameters(const NativeClass& type,
                                                        const Method& method) const;
  [[nodiscard]] std::optional<Verdict> as_in_kotlin_source(const NativeClass& type,
                                                           const Method& method) const;
  [[nodiscard]] std::optional<Verdict> misescaped(const NativeClass& type,
                                                  const Method& method) const;
  [[nodiscard]] std::optional<Verdict> renamed(const NativeClass& type, const Method& method) const;
  [[nodiscard]] bool is_former_name(const std::string& old_name, const NativeClass& type) const;
  [[nodiscard]] Verdict finding(std::string_view kind, const std::string& symbol, std::string cause,
                                std::string fix) const;

  const LibraryFile& file_;
  const Ties& ties_;
  std::multimap<std::string, Unused> by_method_;
  std::multimap<std::string, std::string> by_letters_;
  mutable std::map<std::pair<std::string, const NativeClass*>, bool> former_names_;
};

// The name to export `method` under: the long one if it is overloaded.
std::optional<std::string> name_to_export(const NativeClass& type, const Method& method);

}  // namespace hotprims::audit
