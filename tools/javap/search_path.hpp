#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/classes/source.hpp"

namespace hotprims::javap {

// Jars and folders, searched in turn. Each is opened when a search first reaches it, and one that
// is not there is passed over.
class SearchPath {
 public:
  enum class Manifests { kIgnore, kFollow };  // as to their Class-Path

  SearchPath() = default;
  SearchPath(const std::vector<std::string>& paths, Manifests manifests)
      : unopened_(paths.begin(), paths.end()), manifests_(manifests) {}

  // Fails if it reaches a jar that is corrupt.
  Result<std::optional<classes::Entry>> find(std::string_view name, int release);

 private:
  Result<void> open_next();

  std::vector<classes::SourcePtr> opened_;
  std::deque<std::string> unopened_;
  std::set<std::string> seen_;
  Manifests manifests_ = Manifests::kIgnore;
  std::optional<Error> failure_;
};

// The path of the first module of that name on a module path.
std::optional<std::string> find_on_module_path(std::string_view module_path, std::string_view name);

// The paths of all that is in a folder, sorted.
std::vector<std::string> children_of(const std::string& folder);

}  // namespace hotprims::javap
