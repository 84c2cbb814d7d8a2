#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/audit/inputs.hpp"

namespace hotprims::audit {

inline constexpr std::string_view kLinux = "linux";
inline constexpr std::string_view kLinuxWithMusl = "linux-musl";

struct PlacedLibrary {
  explicit PlacedLibrary(const LibraryFile& library);

  const LibraryFile* file;
  PathClaim claim;
  std::string system;           // by the library itself, and by its path only if it shows none
  bool uses_libc = false;       // Otherwise it suits glibc and musl alike.
  std::string platform;         // as in "linux-x86_64", or "linux-x86_64 in app.jar!/avx2"
  bool is_alternative = false;  // Its jar has another of its name for the same platform.

  [[nodiscard]] bool is_for_linux() const { return system == kLinux || system == kLinuxWithMusl; }

  // Its path names one processor, and it is built for another.
  [[nodiscard]] bool is_misplaced() const;

  // The same for what look like builds of one library, from one jar, for different platforms.
  using Kin = std::pair<std::string_view, std::string_view>;
  [[nodiscard]] Kin kin() const { return {file->origin, claim.family}; }
};

// All the libraries of an audit, by the names that others can ask for them by.
class GivenLibraries {
 public:
  explicit GivenLibraries(std::span<const LibraryFile> files);
  GivenLibraries(const GivenLibraries&) = delete;
  GivenLibraries& operator=(const GivenLibraries&) = delete;

  [[nodiscard]] std::span<const PlacedLibrary> all() const { return all_; }

  // The one for the same platform that `user` would get, from its own folder if there is one. Or
  // null.
  [[nodiscard]] const PlacedLibrary* find(const std::string& needed,
                                          const PlacedLibrary& user) const;

 private:
  std::vector<PlacedLibrary> all_;
  std::multimap<std::string, const PlacedLibrary*> by_name_;
};

// Libraries that one process would load together.
using Platform = std::vector<PlacedLibrary>;

// By the system and the processor that they are built for. Those from --lib stand apart from those
// that are bundled. Two of one file name and one jar are never together, so a library may be in
// several groups.
std::vector<Platform> group_by_platform(std::span<const LibraryFile> files);

}  // namespace hotprims::audit
