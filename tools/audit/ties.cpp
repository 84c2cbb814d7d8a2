#include "tools/audit/ties.hpp"

#include <algorithm>

namespace hotprims::audit {

Ties::Ties(const Inputs& inputs) : inputs_(inputs) {
  for (const NativeClass& type : inputs.classes) with_natives_.insert_range(type.origins);
  for (const LibraryFile& file : inputs.libraries) with_libraries_.insert(file.origin);
}

bool Ties::came_alone(const LibraryFile& file) const {
  return !with_natives_.contains(file.origin);
}

bool Ties::has_own_library(const NativeClass& type) const {
  return std::ranges::any_of(
      type.origins, [this](const std::string& origin) { return with_libraries_.contains(origin); });
}

bool Ties::are_close(const LibraryFile& file, const NativeClass& type) const {
  return came_alone(file) || type.origins.contains(file.origin);
}

bool Ties::allow(const LibraryFile& file, const NativeClass& type) const {
  return are_close(file, type) || !has_own_library(type);
}

bool Ties::has_class_for(const LibraryFile& file, std::string_view name) const {
  const auto namesakes = inputs_.classes_named(name);
  if (namesakes.empty()) return inputs_.has_class(name);
  return std::ranges::any_of(namesakes,
                             [&](const NativeClass& type) { return are_close(file, type); });
}

}  // namespace hotprims::audit
