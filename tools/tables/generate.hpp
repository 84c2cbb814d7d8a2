#pragma once

#include <string>

#include "prims/base/result.hpp"
#include "tools/classfile/class_file.hpp"

namespace hotprims::tables {

// The C++ source of a JNI library for the class: a function for each native method, a checked table
// of them, and a JNI_OnLoad. It is all ASCII.
Result<std::string> generate_table(const classfile::ClassFile& file);

}  // namespace hotprims::tables
