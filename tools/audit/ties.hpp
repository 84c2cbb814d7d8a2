#pragma once

#include <algorithm>

#include "tools/audit/inputs.hpp"

namespace hotprims::audit {

// How close a library is to a class, by the jars that they came in. A folder of jars often has two
// versions of one library, and a shaded copy besides. Each jar's code loads only its own.
class Ties {
 public:
  enum class Tie {
    kNone,   // Each came with a partner of its own.
    kLoose,  // The library came with other natives, and the class with no library.
    kClose,  // They came together, or the library came by itself.
  };

  explicit Ties(const Inputs& inputs) {
    for (const NativeClass& type : inputs.classes) with_natives_.insert_range(type.origins);
    for (const LibraryFile& file : inputs.libraries) with_libraries_.insert(file.origin);
  }

  [[nodiscard]] Tie between(const LibraryFile& file, const NativeClass& type) const {
    if (!with_natives_.contains(file.origin) || type.origins.contains(file.origin))
      return Tie::kClose;
    const bool has_own = std::ranges::any_of(type.origins, [this](const std::string& origin) {
      return with_libraries_.contains(origin);
    });
    return has_own ? Tie::kNone : Tie::kLoose;
  }

 private:
  Names with_natives_;
  Names with_libraries_;
};

}  // namespace hotprims::audit
