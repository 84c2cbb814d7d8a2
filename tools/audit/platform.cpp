#include "tools/audit/platform.hpp"

#include <algorithm>
#include <map>

namespace hotprims::audit {
namespace {

std::string name_platform_of(const PlacedLibrary& library) {
  const PathClaim& claim = library.claim;
  return concat(claim.system, claim.system.empty() ? "" : "-",
                claim.processor.empty() ? library.file->library.processor.name() : claim.processor,
                library.file->place.empty() ? " (--lib)" : "");
}

// JNI libraries of one file name, such as avx2/libz.so and sse/libz.so, are alternatives. Each
// folder that has some makes a platform, filled up with the first file of every other name.
void add_platforms(const std::string& name, std::span<const PlacedLibrary> libraries,
                   std::vector<Platform>& platforms) {
  using ByName = std::map<std::string, PlacedLibrary>;
  ByName firsts;
  std::map<std::string, int> copies;
  for (const PlacedLibrary& library : libraries) {
    firsts.emplace(library.file->file_name(), library);
    if (library.file->library.has_entry) ++copies[library.file->file_name()];
  }
  std::map<std::string, ByName> by_folder;
  for (const PlacedLibrary& library : libraries) {
    if (copies[library.file->file_name()] < 2) continue;
    const std::string& path = library.file->name;
    by_folder[concat(name, " in ", path.substr(0, path.rfind('/')))].emplace(
        library.file->file_name(), library);
  }
  if (by_folder.empty()) by_folder[name];
  for (auto& [platform_name, members] : by_folder) {
    members.insert(firsts.begin(), firsts.end());
    Platform& platform = platforms.emplace_back(Platform{platform_name, {}});
    for (const auto& member : members) platform.libraries.push_back(member.second);
  }
}

}  // namespace

bool PlacedLibrary::is_misplaced() const {
  return !claim.acceptable.empty() &&
         std::count(claim.acceptable.begin(), claim.acceptable.end(), file->library.processor) == 0;
}

std::vector<Platform> group_by_platform(std::span<const LibraryFile> files) {
  std::map<std::string, std::vector<PlacedLibrary>> by_name;
  for (const LibraryFile& file : files) {
    PlacedLibrary library{&file, read_path(file.place)};
    if (file.place.empty()) library.claim.family = read_path(file.file_name()).family;
    by_name[name_platform_of(library)].push_back(library);
  }
  std::vector<Platform> platforms;
  for (const auto& [name, libraries] : by_name) add_platforms(name, libraries, platforms);
  return platforms;
}

}  // namespace hotprims::audit
