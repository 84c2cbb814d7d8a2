#pragma once

#include <optional>
#include <vector>

#include "tools/audit/near_miss.hpp"
#include "tools/audit/platform.hpp"
#include "tools/audit/table_links.hpp"

namespace hotprims::audit {

// Links native methods as a VM would that had loaded all of one platform's libraries.
class PlatformLinker {
 public:
  struct Answer {
    Verdict verdict;
    const PlacedLibrary* library;  // the one that has, or may have, something for the method
  };

  PlatformLinker(const Platform& platform, const Inputs& inputs, const Names& wanted);

  // Nothing if no library here shows any sign of the method.
  [[nodiscard]] std::optional<Answer> link(const NativeClass& type, const Method& method) const;

  // What is wrong with the libraries themselves, or with rows that fit no method.
  [[nodiscard]] std::vector<Item> library_items() const;

 private:
  struct Member {
    const PlacedLibrary* library;
    TableLinks tables;
    NearMisses near_misses;
  };

  // The first library's verdict for which `ask` has one.
  template <typename Ask>
  std::optional<Answer> first(const Ask& ask) const;

  [[nodiscard]] std::optional<Answer> find_link(const NativeClass& type,
                                                const Method& method) const;
  [[nodiscard]] std::optional<Answer> explain(const NativeClass& type, const Method& method) const;

  const Platform& platform_;
  std::vector<Member> members_;
};

}  // namespace hotprims::audit
