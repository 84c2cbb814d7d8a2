#pragma once

#include <algorithm>

#include "tools/audit/inputs.hpp"

namespace hotprims::audit {

// Which library may be for which class, by the jars that they came in. A folder of jars often has
// two versions of one library, and a shaded copy besides. Each jar's code loads only its own.
class Ties {
 public:
  explicit Ties(const Inputs& inputs) {
    for (const NativeClass& type : inputs.classes) with_natives_.insert_range(type.origins);
    for (const LibraryFile& file : inputs.libraries) with_libraries_.insert(file.origin);
  }

  // Not if each came with a partner of its own.
  [[nodiscard]] bool allow(const LibraryFile& file, const NativeClass& type) const {
    return came_alone(file) || type.origins.contains(file.origin) || !has_own_library(type);
  }

  [[nodiscard]] bool came_alone(const LibraryFile& file) const {
    return !with_natives_.contains(file.origin);
  }

  [[nodiscard]] bool has_own_library(const NativeClass& type) const {
    return std::ranges::any_of(type.origins, [this](const std::string& origin) {
      return with_libraries_.contains(origin);
    });
  }

 private:
  Names with_natives_;
  Names with_libraries_;
};

}  // namespace hotprims::audit
