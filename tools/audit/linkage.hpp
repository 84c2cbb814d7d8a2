#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace hotprims::audit {

using Names = std::set<std::string, std::less<>>;

// What the dynamic loader reads in a library.
struct Linkage {
  struct Symbol {
    std::string name;
    std::string version;  // or empty

    auto operator<=>(const Symbol&) const = default;
  };

  struct Import : Symbol {
    bool is_lazy = false;  // It is looked up at its first call, and not as the library loads.
  };

  struct VersionNeed {
    std::string library;
    std::string version;
  };

  std::string soname;
  std::vector<std::string> needed;
  std::string search_path;    // DT_RUNPATH, or else DT_RPATH
  bool is_inherited = false;  // by the libraries that it needs, as only DT_RPATH is
  std::vector<VersionNeed> version_needs;
  std::vector<Import> imports;  // those that a relocation uses, and that are not weak
  Names versions;
  std::vector<Symbol> definitions;  // sorted
  std::uint64_t static_tls = 0;     // its thread-local bytes, if it needs them at a fixed place
  bool needs_executable_stack = false;
  std::uint8_t os_abi = 0;

  [[nodiscard]] bool defines(const Symbol& wanted, bool heeds_versions) const;
};

}  // namespace hotprims::audit
