#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tools/classfile/class_file.hpp"

// The text that JDK 25's javap prints for one class.
namespace hotprims::javap {

enum class Visibility { kPublic, kProtected, kPackage, kPrivate };

struct Style {
  Visibility visibility = Visibility::kPackage;
  bool verbose = false;      // -v
  bool code = false;         // -c
  bool lines = false;        // -l
  bool descriptors = false;  // -s, or -v
  bool constants = false;    // -constants
  bool system_info = false;  // -sysinfo, or -v

  // Each use of a constant repeats it, so a listing can be thousands of times its class's size.
  std::size_t longest = std::size_t{256} << 20U;
};

struct Listing {
  std::string text;  // in modified UTF-8
  bool has_errors = false;
};

// Lists a file from read_checked(), from the line "Compiled from" on. A fault within an attribute
// becomes a line of the text, which starts with "Error:" and gives `file_name`.
Listing list_class(const classfile::ClassFile& file, std::string_view file_name,
                   const Style& style);

}  // namespace hotprims::javap
