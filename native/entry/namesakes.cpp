#include "native/entry/namesakes.hpp"

#include <optional>
#include <tuple>

#include "native/entry/protocol.hpp"
#include "prims/os/import_slot.hpp"

namespace hotprims::native {

void* in_first_copy(const char* name, void* own) {
  const auto first = os::SharedLibrary::loaded(kLibraryName);
  if (!first) return own;
  const auto function = first.value().symbol<void>(name);
  return function ? function.value() : nullptr;
}

// The agent that the VM is starting is the last to have been loaded.
void* take_back_call(const char* name, void* own) {
  std::optional<os::ImportSlot> call;
  void* meant = nullptr;
  os::SharedLibrary::for_each([&](const os::SharedLibrary& library) {
    const auto slot = os::ImportSlot::find(library, name, os::ImportSlot::Use::kCall);
    if (!slot || slot.value().original() != own) return;
    if (const auto function = library.symbol<void>(name); function && function.value() != own) {
      call = slot.value();
      meant = function.value();
    }
  });
  if (call) std::ignore = call->point_at(meant);
  return meant;
}

}  // namespace hotprims::native
