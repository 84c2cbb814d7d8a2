#pragma once

#include <string>
#include <vector>

#include "tools/audit/inputs.hpp"

namespace hotprims::audit {

// A name that the author of a Kotlin `external fun` may expect, where the compiler gives it
// another.
struct KotlinName {
  std::string class_name;
  std::string method;
  std::string_view why;     // the compiler differs
  std::string_view advice;  // to make it agree. It may be empty.
};

std::vector<KotlinName> kotlin_names_of(const NativeClass& type, const Method& method);

}  // namespace hotprims::audit
