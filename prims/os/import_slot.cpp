#include "prims/os/import_slot.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>

#include "prims/os/pages.hpp"

namespace hotprims::os {
namespace {

#ifdef __x86_64__
constexpr auto kLazyCall = R_X86_64_JUMP_SLOT;
constexpr auto kEagerCall = R_X86_64_GLOB_DAT;
constexpr auto kData = R_X86_64_64;
#elifdef __aarch64__
constexpr auto kLazyCall = R_AARCH64_JUMP_SLOT;
constexpr auto kEagerCall = R_AARCH64_GLOB_DAT;
constexpr auto kData = R_AARCH64_ABS64;
#else
#error "hotprims knows the ELF relocations of x86-64 and AArch64 only"
#endif

template <typename T>
T* pointer_to(std::uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): ELF gives integers
}

// A library's ELF structures, as the dynamic linker has mapped them.
class Image {
 public:
  explicit Image(const SharedLibrary& library) {
    dlinfo(library.handle(), RTLD_DI_LINKMAP, &map_);
    dl_iterate_phdr(
        [](dl_phdr_info* info, std::size_t /*size*/, void* self) {
          auto& image = *static_cast<Image*>(self);
          if (info->dlpi_name != image.map_->l_name) return 0;
          image.segments_ = {info->dlpi_phdr, info->dlpi_phnum};
          return 1;
        },
        this);
  }

  [[nodiscard]] std::span<const Elf64_Rela> call_relocations() const {
    return {table<Elf64_Rela>(DT_JMPREL), value(DT_PLTRELSZ) / sizeof(Elf64_Rela)};
  }

  // Without the leading relative ones, which name no symbol. libjvm has 100,000 of those.
  [[nodiscard]] std::span<const Elf64_Rela> other_relocations() const {
    return std::span(table<Elf64_Rela>(DT_RELA), value(DT_RELASZ) / sizeof(Elf64_Rela))
        .subspan(value(DT_RELACOUNT));
  }

  [[nodiscard]] const Elf64_Sym* symbols() const { return table<Elf64_Sym>(DT_SYMTAB); }
  [[nodiscard]] const char* names() const { return table<char>(DT_STRTAB); }

  [[nodiscard]] std::uintptr_t address(Elf64_Addr offset) const { return map_->l_addr + offset; }

  [[nodiscard]] bool holds(const void* pointer) const {
    const auto wanted = reinterpret_cast<std::uintptr_t>(pointer);
    return std::ranges::any_of(segments_, [&](const Elf64_Phdr& segment) {
      return segment.p_type == PT_LOAD && wanted - address(segment.p_vaddr) < segment.p_memsz;
    });
  }

  // After relocation the linker write-protects the RELRO segment, rounding both ends down.
  [[nodiscard]] bool is_read_only(std::uintptr_t place) const {
    return std::ranges::any_of(segments_, [&](const Elf64_Phdr& segment) {
      return segment.p_type == PT_GNU_RELRO && place >= page_of(address(segment.p_vaddr)) &&
             place < page_of(address(segment.p_vaddr + segment.p_memsz));
    });
  }

 private:
  [[nodiscard]] Elf64_Xword value(Elf64_Sxword tag) const {
    for (const Elf64_Dyn* entry = map_->l_ld; entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == tag) return entry->d_un.d_val;
    }
    return 0;
  }

  // glibc has added the load address to an entry that points at a table, unless the entries are
  // read-only. musl never does.
  template <typename T>
  [[nodiscard]] const T* table(Elf64_Sxword tag) const {
    return pointer_to<const T>(value(tag) < map_->l_addr ? address(value(tag)) : value(tag));
  }

  link_map* map_ = nullptr;
  std::span<const Elf64_Phdr> segments_;
};

bool serves(const Elf64_Rela& relocation, ImportSlot::Use use) {
  const auto type = ELF64_R_TYPE(relocation.r_info);
  return use == ImportSlot::Use::kData ? type == kData : type == kLazyCall || type == kEagerCall;
}

}  // namespace

Result<ImportSlot> ImportSlot::find(const SharedLibrary& library, std::string_view symbol,
                                    Use use) {
  const Image image(library);
  const Elf64_Sym* const symbols = image.symbols();
  const char* const names = image.names();
  for (const auto relocations : {image.call_relocations(), image.other_relocations()}) {
    for (const Elf64_Rela& relocation : relocations) {
      if (!serves(relocation, use)) continue;
      if (names + symbols[ELF64_R_SYM(relocation.r_info)].st_name != symbol) continue;
      const std::uintptr_t place = image.address(relocation.r_offset);
      void* const target = __atomic_load_n(pointer_to<void*>(place), __ATOMIC_ACQUIRE);
      // An unfilled slot leads to a stub in the library itself. Calling that would fill the slot.
      return ImportSlot(pointer_to<void*>(place), image.holds(target) ? nullptr : target,
                        image.is_read_only(place));
    }
  }
  return error(library.path(), " does not import ", symbol);
}

Result<void> ImportSlot::point_at(void* function) const {
  if (read_only_) {
    BOOST_OUTCOME_TRYV(protect(slot_, sizeof function, PROT_READ | PROT_WRITE));
  }
  __atomic_store_n(slot_, function, __ATOMIC_RELEASE);
  if (read_only_) std::ignore = protect(slot_, sizeof function, PROT_READ);
  return success();
}

}  // namespace hotprims::os
