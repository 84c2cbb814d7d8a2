#pragma once

#include <map>
#include <string>

#include "tools/audit/inputs.hpp"

namespace hotprims::audit {

using ClassSet = std::set<const NativeClass*>;

// Finds the classes that a library shows signs of, in a time that does not grow with the others.
class ClassIndex {
 public:
  explicit ClassIndex(const Inputs& inputs);

  [[nodiscard]] const Inputs& inputs() const { return inputs_; }

  // Those whose name, with slashes or with dots, ends one of the strings.
  [[nodiscard]] ClassSet named_in(const Strings& strings) const;

  // Those that one of these "Java_" names reads as a method of.
  [[nodiscard]] ClassSet exported_by(const Names& exports) const;

  [[nodiscard]] std::size_t count_declarers(const TableRow& row) const;

 private:
  const Inputs& inputs_;
  std::multimap<std::string, const NativeClass*, std::less<>> by_reversed_name_;
  std::map<TableRow, std::size_t> declarers_;
};

}  // namespace hotprims::audit
