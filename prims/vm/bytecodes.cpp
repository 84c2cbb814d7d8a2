#include "prims/vm/bytecodes.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <memory>
#include <vector>

#include "prims/os/pages.hpp"

namespace hotprims::vm {
namespace {

struct Change {
  std::uint8_t* place;
  std::vector<std::uint8_t> bytes;

  void make() const { std::ranges::copy(bytes, place); }
};

constinit std::atomic<const Change*> made{nullptr};
decltype(&mmap) next_mmap = &mmap;

// The first time that an agent or JFR redefines any class, the VM maps the read-only part of its
// CDS archive afresh, to make it writable. That would undo our change. It does so at a safepoint,
// so no thread runs the old code before we have made the change again.
void* map_and_change_again(void* start, std::size_t size, int protection, int flags, int file,
                           off_t offset) noexcept {
  void* const mapped = next_mmap(start, size, protection, flags, file, offset);
  const Change* const change = made;
  if (change == nullptr) return mapped;
  const auto within =
      reinterpret_cast<std::uintptr_t>(change->place) - reinterpret_cast<std::uintptr_t>(start);
  if (mapped == start && within < size && file >= 0 && (protection & PROT_WRITE) != 0) {
    change->make();
  }
  return mapped;
}

// On the JDKs that need this, a jmethodID points at a pointer to the Method.
const std::byte* method_of(jmethodID id) { return *reinterpret_cast<const std::byte**>(id); }

// The places in a Method of the pointers that stay null until it is first called or compiled.
Result<std::vector<std::size_t>> signs_of_use(const Host& host) {
  const bool counts_calls = BOOST_OUTCOME_TRYX(host.flag("UseCompiler"));
  if (!counts_calls) return error("a VM without a JIT does not show whether it has run");
  std::vector<std::size_t> places;
  for (const char* const field : {"_method_data", "_code", "_method_counters"}) {
    places.push_back(BOOST_OUTCOME_TRYX(host.structs.offset_of("Method", field)));
  }
  return places;
}

}  // namespace

// The code follows the Method's ConstMethod.
Result<Bytecodes> bytecodes_of(const Host& host, jmethodID method) {
  const Structs& structs = host.structs;
  const std::size_t constant_at = BOOST_OUTCOME_TRYX(structs.offset_of("Method", "_constMethod"));
  const std::size_t size_at = BOOST_OUTCOME_TRYX(structs.offset_of("ConstMethod", "_code_size"));
  const std::size_t code_at = BOOST_OUTCOME_TRYX(structs.size_of("ConstMethod"));

  const auto* const constant = Structs::read<const std::byte*>(method_of(method), constant_at);
  return Bytecodes(reinterpret_cast<const std::uint8_t*>(constant + code_at),
                   Structs::read<std::uint16_t>(constant, size_at));
}

Result<void> overwrite(const Host& host, Moment moment, jmethodID method, Bytecodes part,
                       Bytecodes replacement) {
  assert(made == nullptr && part.size() == replacement.size());
  std::vector<std::size_t> signs;
  if (moment == Moment::kLater) signs = BOOST_OUTCOME_TRYX(signs_of_use(host));
  auto change = std::make_unique<Change>(
      Change{const_cast<std::uint8_t*>(part.data()), {replacement.begin(), replacement.end()}});

  // The code may be in the archive. That is mapped privately, so its file stays as it is.
  BOOST_OUTCOME_TRYV(os::protect(part.data(), part.size(), PROT_READ | PROT_WRITE));
  if (!os::redirect_calls(host.libjvm, "mmap64", &map_and_change_again, next_mmap)) {
    BOOST_OUTCOME_TRYV(os::redirect_calls(host.libjvm, "mmap", &map_and_change_again, next_mmap));
  }

  // A first call has the VM allocate the counters before any bytecode runs, which takes far longer
  // than from this look to our write. So the page is copied beforehand, by a write of its own.
  __atomic_store_n(change->place, part.front(), __ATOMIC_SEQ_CST);
  for (const std::size_t sign : signs) {
    if (Structs::read<const void*>(method_of(method), sign) != nullptr) {
      return error("it had run before hotprims came");
    }
  }
  change->make();
  made = change.release();
  return success();
}

}  // namespace hotprims::vm
