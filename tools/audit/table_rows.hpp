#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/audit/elf_file.hpp"

namespace hotprims::audit {

// The name and descriptor of a JNINativeMethod.
struct TableRow {
  std::string name;
  std::string descriptor;

  auto operator<=>(const TableRow&) const = default;
};

struct FoundRow : TableRow {
  // Otherwise it is null. It may be filled in at run time, or be no row but one for GetMethodID.
  bool has_function = true;
  std::uint64_t place = 0;
  bool is_orphan = false;  // No code that can run uses its table.
};

// Rows that lie one after another. Nothing marks a table's end, so they may be of several tables.
using RowRun = std::vector<FoundRow>;

// Finds what looks like RegisterNatives tables in a library's data, by its relocations.
std::vector<RowRun> find_rows(const ElfFile& file, std::span<const ElfFile::Pointer> pointers);

}  // namespace hotprims::audit
