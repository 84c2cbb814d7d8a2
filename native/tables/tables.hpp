#pragma once

#include <array>

#include "native/registry/import_table.hpp"
#include "native/registry/table.hpp"

namespace hotprims::native {

extern const Table kThreadTable;
extern const Table kObjectTable;
extern const Table kSunMiscUnsafeTable;
extern const Table kInternalUnsafeTable;
extern const Table kThreadImplTable;
extern const Table kJfrTable;

extern const ImportTable kNioImports;
extern const ImportTable kNetImports;
extern const ImportTable kNettyImports;

// Bound together while the VM starts.
inline constexpr std::array kStartUpTables{&kThreadTable, &kObjectTable, &kSunMiscUnsafeTable,
                                           &kInternalUnsafeTable};

// Bound if and when a program turns on contention monitoring.
inline constexpr std::array kManagementTables{&kThreadImplTable};

// Bound if and when the Flight Recorder starts.
inline constexpr std::array kJfrTables{&kJfrTable};

// Each is bound if and when its library is loaded.
inline constexpr std::array kImportTables{&kNioImports, &kNetImports, &kNettyImports};

}  // namespace hotprims::native
