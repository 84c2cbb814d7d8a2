#include "prims/vm/bytecodes.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cassert>
#include <vector>

#include "prims/os/pages.hpp"

namespace hotprims::vm {
namespace {

struct Change {
  std::uint8_t* place;
  std::vector<std::uint8_t> bytes;

  void make() const { std::ranges::copy(bytes, place); }
};

const Change* change = nullptr;
decltype(&mmap) next_mmap = &mmap;

// The first time that an agent or JFR redefines any class, the VM maps the read-only part of its
// CDS archive afresh, to make it writable. That would undo our change. It does so at a safepoint,
// so no thread runs the old code before we have made the change again.
void* map_and_change_again(void* start, std::size_t size, int protection, int flags, int file,
                           off_t offset) noexcept {
  void* const mapped = next_mmap(start, size, protection, flags, file, offset);
  const auto within =
      reinterpret_cast<std::uintptr_t>(change->place) - reinterpret_cast<std::uintptr_t>(start);
  if (mapped == start && within < size && file >= 0 && (protection & PROT_WRITE) != 0) {
    change->make();
  }
  return mapped;
}

}  // namespace

// On the JDKs that need this, a jmethodID points at a pointer to the Method. The code follows its
// ConstMethod.
Result<Bytecodes> bytecodes_of(const Host& host, jmethodID method) {
  const Structs& structs = host.structs;
  const std::size_t constant_at = BOOST_OUTCOME_TRYX(structs.offset_of("Method", "_constMethod"));
  const std::size_t size_at = BOOST_OUTCOME_TRYX(structs.offset_of("ConstMethod", "_code_size"));
  const std::size_t code_at = BOOST_OUTCOME_TRYX(structs.size_of("ConstMethod"));

  const auto* const constant =
      Structs::read<const std::byte*>(*reinterpret_cast<const std::byte**>(method), constant_at);
  return Bytecodes(reinterpret_cast<const std::uint8_t*>(constant + code_at),
                   Structs::read<std::uint16_t>(constant, size_at));
}

Result<void> overwrite(const Host& host, Bytecodes part, Bytecodes replacement) {
  assert(change == nullptr && part.size() == replacement.size());
  change =
      new Change{const_cast<std::uint8_t*>(part.data()), {replacement.begin(), replacement.end()}};

  // The code may be in the archive. That is mapped privately, so its file stays as it is.
  BOOST_OUTCOME_TRYV(os::protect(part.data(), part.size(), PROT_READ | PROT_WRITE));
  if (!os::redirect_calls(host.libjvm, "mmap64", &map_and_change_again, next_mmap)) {
    BOOST_OUTCOME_TRYV(os::redirect_calls(host.libjvm, "mmap", &map_and_change_again, next_mmap));
  }
  change->make();
  return success();
}

}  // namespace hotprims::vm
