#include "native/registry/import_table.hpp"

#include <dlfcn.h>

#include "prims/base/log.hpp"
#include "prims/os/import_slot.hpp"

namespace hotprims::native {
namespace {

// A network stack in user space, such as Onload, replaces libc's functions. Its epoll descriptors
// mean nothing to the kernel's ppoll, and it does its own spinning.
bool is_libcs(const void* function) {
  Dl_info info{};
  if (function == nullptr || dladdr(function, &info) == 0) return false;
  const std::string_view path = info.dli_fname;
  // Before glibc 2.34, write and send are in libpthread too.
  return path.ends_with("/libc.so.6") || path.ends_with("/libpthread.so.0");
}

}  // namespace

Result<void> ImportTable::bind(const os::SharedLibrary& library) const {
  for (const ImportRow& row : rows) {
    const auto slot = os::ImportSlot::find(library, row.symbol, os::ImportSlot::Use::kCall);
    if (!slot) continue;
    void* target = slot.value().original();
    if (target == nullptr) target = dlsym(RTLD_DEFAULT, row.symbol);
    dlerror();  // Leaves no stale error for the program to find.
    if (!is_libcs(target)) continue;
    BOOST_OUTCOME_TRYV(slot.value().point_at(row.ours(target)));
    if (log::is_open()) log::note(concat("bound ", row.symbol, " in ", library.path()));
  }
  return success();
}

}  // namespace hotprims::native
