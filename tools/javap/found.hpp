#pragma once

#include <ctime>
#include <optional>
#include <string>

#include "tools/classes/source.hpp"

namespace hotprims::javap {

// A class file to list.
struct Found {
  classes::Entry entry;

  // One that was named by a URL keeps that, and may have its own idea of the time.
  std::optional<std::string> url{};
  std::optional<std::time_t> modified{};
};

// How javap's warnings name the file.
std::string file_name_of(const classes::Entry& entry);

// The lines that -sysinfo puts first, in modified UTF-8.
std::string system_info(const Found& found, classfile::ByteView bytes);

}  // namespace hotprims::javap
