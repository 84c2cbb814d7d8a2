#pragma once

#include <span>

#include "tools/audit/elf_file.hpp"
#include "tools/audit/table_rows.hpp"

namespace hotprims::audit {

// Marks the rows of each table that is used only by functions which nothing calls, as when
// JNI_OnLoad has not been told of a new class. It reads x86-64 code only, and marks none in doubt.
void mark_orphans(const ElfFile& file, std::span<const ElfFile::Pointer> pointers,
                  std::span<RowRun> runs);

}  // namespace hotprims::audit
