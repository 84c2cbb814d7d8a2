#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "tools/audit/near_miss.hpp"
#include "tools/audit/platform.hpp"
#include "tools/audit/table_links.hpp"
#include "tools/audit/ties.hpp"

namespace hotprims::audit {

// Links native methods as a VM would that had loaded all of one platform's libraries.
class PlatformLinker {
 public:
  struct Answer {
    Verdict verdict;
    const PlacedLibrary* library;  // the one that has, or may have, something for the method
    bool is_guess = false;         // Nothing shows that the library is for this class at all.
  };

  // For each native of a class. Nothing where no library here shows any sign of the method.
  using Answers = std::vector<std::optional<Answer>>;

  PlatformLinker(const Platform& platform, const ClassIndex& classes, const Names& wanted,
                 const Ties& ties);

  PlatformLinker(const PlatformLinker&) = delete;
  PlatformLinker& operator=(const PlatformLinker&) = delete;

  [[nodiscard]] Answers link(const NativeClass& type) const;

  // This platform's own build of one of these, if both are for Linux. Or null.
  [[nodiscard]] const PlacedLibrary* build_of(std::span<const PlacedLibrary* const> others) const;

  // The libraries that are in the wrong place, and the rows that fit no method.
  [[nodiscard]] std::vector<Item> library_items() const;

 private:
  struct Member {
    const PlacedLibrary* library;
    TableLinks tables;
    NearMisses near_misses;
    Names packages{};  // of the classes that it shows any sign of
  };

  using Members = std::vector<const Member*>;

  // The first library's verdict for which `ask` has one.
  template <typename Ask>
  static std::optional<Answer> first(const Members& members, const Ask& ask);

  [[nodiscard]] static std::optional<Answer> find_link(const Members& members,
                                                       const NativeClass& type,
                                                       const Method& method);
  [[nodiscard]] static std::optional<Answer> explain(const Members& close, const Members& tied,
                                                     const NativeClass& type, const Method& method);

  // Those that came with the class or by themselves, in the order of the platform's libraries.
  [[nodiscard]] Members close_to(const NativeClass& type) const;

  const Ties& ties_;
  std::deque<Member> members_;
  std::map<PlacedLibrary::Kin, const PlacedLibrary*> for_linux_;
  Members all_;
  Members alone_;                                  // those that came without natives
  std::map<std::string_view, Members> by_origin_;  // the others
  std::map<std::string, Members> by_class_;        // those that export or register something for it
};

}  // namespace hotprims::audit
