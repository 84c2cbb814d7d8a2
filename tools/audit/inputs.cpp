#include "tools/audit/inputs.hpp"

#include <algorithm>

namespace hotprims::audit {

std::span<const Method> NativeClass::natives_named(std::string_view method) const {
  const auto first =
      std::ranges::partition_point(natives, [method](const Method& m) { return m.name < method; });
  return {first, std::partition_point(first, natives.end(),
                                      [method](const Method& m) { return m.name == method; })};
}

bool NativeClass::declares(const TableRow& row) const {
  const auto namesakes = natives_named(row.name);
  return std::ranges::any_of(
      namesakes, [&](const Method& method) { return method.descriptor == row.descriptor; });
}

std::span<const NativeClass> Inputs::classes_named(std::string_view name) const {
  return std::ranges::equal_range(classes, name, {}, &NativeClass::name);
}

std::vector<const NativeClass*> Inputs::lineage(std::string_view name) const {
  constexpr int kDeepest = 64;  // Made-up classes may extend each other.
  std::vector<const NativeClass*> found;
  auto entry = superclasses.find(name);
  for (int depth = 0; depth < kDeepest && entry != superclasses.end(); ++depth) {
    for (const NativeClass& type : classes_named(entry->first)) found.push_back(&type);
    entry = superclasses.find(entry->second);
  }
  return found;
}

}  // namespace hotprims::audit
