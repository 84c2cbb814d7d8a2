#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstring>

#include "prims/base/result.hpp"

namespace hotprims::os {

inline std::uintptr_t page_of(std::uintptr_t address) {
  return address & ~(static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE)) - 1);
}

// Gives mprotect's `protection` to all the pages that hold those bytes.
inline Result<void> protect(const void* first, std::size_t size, int protection) {
  const auto address = reinterpret_cast<std::uintptr_t>(first);
  const std::size_t before = address - page_of(address);
  char* const page = static_cast<char*>(const_cast<void*>(first)) - before;
  if (mprotect(page, before + size, protection) == 0) return success();
  return error("cannot change a page's protection: ", std::strerror(errno));
}

}  // namespace hotprims::os
