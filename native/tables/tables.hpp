#pragma once

#include <array>

#include "native/registry/table.hpp"

namespace hotprims::native {

extern const Table kThreadTable;
extern const Table kObjectTable;
extern const Table kSunMiscUnsafeTable;
extern const Table kInternalUnsafeTable;
extern const Table kThreadImplTable;
extern const Table kJfrTable;

// Bound together while the VM starts.
inline constexpr std::array kStartUpTables{&kThreadTable, &kObjectTable, &kSunMiscUnsafeTable,
                                           &kInternalUnsafeTable};

// Bound if and when a program turns on contention monitoring.
inline constexpr std::array kManagementTables{&kThreadImplTable};

// Bound if and when the Flight Recorder starts.
inline constexpr std::array kJfrTables{&kJfrTable};

}  // namespace hotprims::native
