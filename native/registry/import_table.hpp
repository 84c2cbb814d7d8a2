#pragma once

#include <span>
#include <string_view>

#include "prims/base/result.hpp"
#include "prims/os/shared_library.hpp"

namespace hotprims::native {

// One of libc's functions, and ours that stands in for it.
struct ImportRow {
  const char* symbol;

  // Given libc's function, gives ours.
  void* (*ours)(void* libcs);
};

template <auto Ours, auto*... Stock>
consteval ImportRow import_row(const char* symbol) {
  return {symbol, []([[maybe_unused]] void* libcs) {
            ((*Stock = reinterpret_cast<decltype(Ours)>(libcs)), ...);
            return reinterpret_cast<void*>(Ours);
          }};
}

// The calls of one JNI library that are to lead to us.
struct ImportTable {
  bool (*is_for)(const os::SharedLibrary&);
  std::span<const ImportRow> rows;

  // A row is passed over if the library does not make that call, or if another tool has taken it.
  [[nodiscard]] Result<void> bind(const os::SharedLibrary& library) const;
};

}  // namespace hotprims::native
