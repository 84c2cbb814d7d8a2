#include "tools/audit/platform.hpp"

#include <elf.h>

#include <algorithm>
#include <map>

namespace hotprims::audit {
namespace {

// Empty if nothing in the library tells.
std::string_view system_shown_by(const Linkage& linkage) {
  if (linkage.os_abi == ELFOSABI_FREEBSD) return "freebsd";
  if (linkage.os_abi == ELFOSABI_SOLARIS) return "sunos";
  const auto needs = [&](std::string_view start) {
    return std::ranges::any_of(
        linkage.needed, [start](const std::string& name) { return name.starts_with(start); });
  };
  const auto needs_version = [&](std::string_view start) {
    return std::ranges::any_of(linkage.version_needs, [start](const auto& need) {
      return need.version.starts_with(start);
    });
  };
  const auto needs_just = [&](const char* name) {
    return std::ranges::contains(linkage.needed, name);
  };

  if (needs_version("GLIBC_") || needs_just("libc.so.6") || needs("ld-linux")) return kLinux;
  if (needs("libc.musl-") || needs("ld-musl-")) return kLinuxWithMusl;
  if (needs_just("liblog.so") || needs_just("libm.so") || needs_just("libdl.so") ||
      needs_version("LIBC")) {
    return "android";
  }
  if (needs_just("libc.so")) return kLinuxWithMusl;
  return needs("libc.so.") ? "unix" : "";  // Each of the BSDs has a number of its own.
}

std::string name_platform_of(const PlacedLibrary& library) {
  return concat(
      library.system, "-",
      library.is_misplaced() ? library.claim.processor : library.file->library.processor.name(),
      library.file->place.empty() ? " (--lib)" : "");
}

// A jar's JNI libraries of one file name, such as avx2/libz.so and sse/libz.so, are alternatives.
// The Nth group has those of each jar's Nth folder, and the first file of every other name.
void add_platforms(std::span<PlacedLibrary> libraries, std::vector<Platform>& platforms) {
  using Key = std::pair<std::string, std::string_view>;
  using ByName = std::map<Key, const PlacedLibrary*>;
  const auto key_of = [](const PlacedLibrary& library) {
    return Key(library.file->file_name(), library.file->origin);
  };
  ByName firsts;
  std::map<Key, int> copies;
  for (const PlacedLibrary& library : libraries) {
    firsts.emplace(key_of(library), &library);
    if (library.file->library.has_entry) ++copies[key_of(library)];
  }
  std::vector<ByName> groups(1);
  std::map<std::string_view, std::map<std::string_view, std::size_t>> folders_by_origin;
  for (PlacedLibrary& library : libraries) {
    if (copies[key_of(library)] < 2) continue;
    library.is_alternative = true;
    library.platform += concat(" in ", library.file->folder());
    auto& folders = folders_by_origin[library.file->origin];
    const std::size_t nth = folders.emplace(library.file->folder(), folders.size()).first->second;
    if (nth == groups.size()) groups.emplace_back();
    groups[nth].emplace(key_of(library), &library);
  }
  for (ByName& members : groups) {
    members.insert_range(firsts);
    Platform& platform = platforms.emplace_back();
    for (const auto& member : members) platform.push_back(*member.second);
  }
}

}  // namespace

PlacedLibrary::PlacedLibrary(const LibraryFile& library)
    : file(&library),
      claim(read_path(library.place)),
      system(system_shown_by(library.library.linkage)),
      uses_libc(!system.empty()) {
  if (library.place.empty()) claim.family = read_path(library.file_name()).family;
  const bool claims_musl = claim.system.contains("musl") || claim.system.contains("alpine");
  const bool claims_other = !claims_musl && !claim.system.empty() && claim.system != kLinux;
  if (system.empty()) system = claims_musl ? kLinuxWithMusl : kLinux;
  if (claims_other && (!uses_libc || system == "unix" || system == kLinuxWithMusl)) {
    system = claim.system;
  }
  platform = name_platform_of(*this);
}

bool PlacedLibrary::is_misplaced() const {
  return !claim.acceptable.empty() &&
         std::count(claim.acceptable.begin(), claim.acceptable.end(), file->library.processor) == 0;
}

GivenLibraries::GivenLibraries(std::span<const LibraryFile> files)
    : all_(files.begin(), files.end()) {
  for (const PlacedLibrary& library : all_) {
    by_name_.emplace(library.file->file_name(), &library);
    by_name_.emplace(library.file->library.linkage.soname, &library);
  }
}

const PlacedLibrary* GivenLibraries::find(const std::string& needed,
                                          const PlacedLibrary& user) const {
  const PlacedLibrary* found = nullptr;
  for (auto [entry, end] = by_name_.equal_range(needed); entry != end && !needed.empty(); ++entry) {
    const PlacedLibrary& other = *entry->second;
    const bool fits = other.system == user.system || (other.is_for_linux() && user.is_for_linux() &&
                                                      !(other.uses_libc && user.uses_libc));
    if (!fits || other.file->library.processor != user.file->library.processor) continue;
    if (found == nullptr || other.file->folder() == user.file->folder()) found = &other;
  }
  return found;
}

std::vector<Platform> group_by_platform(std::span<const LibraryFile> files) {
  std::map<std::string, std::vector<PlacedLibrary>> by_name;
  for (const LibraryFile& file : files) {
    const PlacedLibrary library(file);
    by_name[library.platform].push_back(library);
  }
  std::vector<Platform> platforms;
  for (auto& [name, libraries] : by_name) add_platforms(libraries, platforms);
  return platforms;
}

}  // namespace hotprims::audit
