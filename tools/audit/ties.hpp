#pragma once

#include "tools/audit/inputs.hpp"

namespace hotprims::audit {

// Which library may be for which class, by the jars that they came in. A folder of jars often has
// two versions of one library, and a shaded copy besides. Each jar's code loads only its own.
class Ties {
 public:
  explicit Ties(const Inputs& inputs);

  // Its jar has no natives, or --lib named it. So it may be for any class.
  [[nodiscard]] bool came_alone(const LibraryFile& file) const;

  [[nodiscard]] bool has_own_library(const NativeClass& type) const;

  // Not if each came with a partner of its own.
  [[nodiscard]] bool allow(const LibraryFile& file, const NativeClass& type) const;

  // Whether the library's names for this class are accounted for. The class in another jar does not
  // account for them: the library's own jar may have it under a shaded name.
  [[nodiscard]] bool has_class_for(const LibraryFile& file, std::string_view name) const;

 private:
  [[nodiscard]] bool are_close(const LibraryFile& file, const NativeClass& type) const;

  const Inputs& inputs_;
  Names with_natives_;
  Names with_libraries_;
};

}  // namespace hotprims::audit
