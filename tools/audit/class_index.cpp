#include "tools/audit/class_index.hpp"

#include <algorithm>
#include <ranges>

#include "tools/audit/jni_name.hpp"
#include "tools/classfile/signature.hpp"

namespace hotprims::audit {

ClassIndex::ClassIndex(const Inputs& inputs) : inputs_(inputs) {
  for (const NativeClass& type : inputs.classes) {
    for (const std::string& name : {type.name, classfile::dotted(type.name)}) {
      by_reversed_name_.emplace(std::string(name.rbegin(), name.rend()), &type);
    }
    for (const Method& method : type.natives) ++declarers_[{method.name, method.descriptor}];
  }
}

ClassSet ClassIndex::named_in(const Strings& strings) const {
  ClassSet found;
  const auto end = by_reversed_name_.end();
  for (const std::string_view text : strings.reversed()) {
    for (std::size_t length = 1; length <= text.size(); ++length) {
      const std::string_view tail = text.substr(0, length);
      auto entry = by_reversed_name_.lower_bound(tail);
      if (entry == end || !entry->first.starts_with(tail)) break;
      for (; entry != end && entry->first == tail; ++entry) found.insert(entry->second);
    }
  }
  return found;
}

ClassSet ClassIndex::exported_by(const Names& exports) const {
  ClassSet found;
  for (const std::string& symbol : exports) {
    const auto name = parse_export(symbol);
    if (!name) continue;
    for (const NativeClass& type : inputs_.classes_named(name->class_name)) found.insert(&type);
  }
  return found;
}

std::size_t ClassIndex::count_declarers(const TableRow& row) const {
  const auto found = declarers_.find(row);
  return found != declarers_.end() ? found->second : 0;
}

}  // namespace hotprims::audit
