// ElfFile's reading of what a library needs from others, and what it offers them.

#include <algorithm>

#include "tools/audit/elf_file.hpp"

namespace hotprims::audit {
namespace {

constexpr int kMostVersions = 0x8000;  // The top bit of an index is a flag.

bool is_static_tls_relocation(std::uint16_t machine, std::uint64_t type) {
  return (machine == EM_X86_64 && type == R_X86_64_TPOFF64) ||
         (machine == EM_AARCH64 && type == R_AARCH64_TLS_TPREL);
}

}  // namespace

bool Linkage::defines(const Symbol& wanted, bool heeds_versions) const {
  auto found = std::ranges::lower_bound(definitions, wanted.name, {}, &Symbol::name);
  for (; found != definitions.end() && found->name == wanted.name; ++found) {
    if (!heeds_versions || wanted.version.empty() || found->version.empty() ||
        found->version == wanted.version) {
      return true;
    }
  }
  return false;
}

Result<Linkage> ElfFile::linkage() const {
  Linkage linkage;
  linkage.os_abi = static_cast<std::uint8_t>(bytes_[EI_OSABI]);
  linkage.needs_executable_stack = has_executable_stack_;
  if (dynamic_.contains(DT_SONAME)) linkage.soname = dynamic_string(dynamic(DT_SONAME));
  const auto [first, last] = dynamic_.equal_range(DT_NEEDED);
  for (auto entry = first; entry != last; ++entry) {
    linkage.needed.emplace_back(dynamic_string(entry->second));
  }
  linkage.is_inherited = !dynamic_.contains(DT_RUNPATH);
  if (const auto tag = linkage.is_inherited ? DT_RPATH : DT_RUNPATH; dynamic_.contains(tag)) {
    linkage.search_path = dynamic_string(dynamic(tag));
  }

  VersionNames names;
  read_version_needs(linkage, names);
  read_version_definitions(linkage, names);
  const std::vector<Use> uses = BOOST_OUTCOME_TRYX(uses_of_symbols(linkage));
  for (std::size_t i = 0; i < dynamic_symbols_.size() && check_effort(); ++i) {
    const Symbol& symbol = dynamic_symbols_[i];
    const auto index = dynamic(DT_VERSYM) == 0 ? 0 : number_at(dynamic(DT_VERSYM) + 2 * i, 2);
    const auto version = names.find(index % kMostVersions);
    Linkage::Symbol named{
        std::string(symbol.name),
        std::string(version != names.end() ? dynamic_string(version->second) : "")};
    if (symbol.is_exported) {
      linkage.definitions.push_back(std::move(named));
    } else if (!symbol.is_defined && !symbol.is_weak && uses[i] != Use::kNone && i > 0) {
      linkage.imports.push_back({std::move(named), uses[i] == Use::kLazy});
    }
  }
  std::ranges::sort(linkage.definitions);
  BOOST_OUTCOME_TRYV(check_effort());
  return linkage;
}

// Both lists have the same layout in every ELF class. Each entry says how far on the next is.
void ElfFile::read_version_needs(Linkage& linkage, VersionNames& names) const {
  int steps = 0;
  const auto next = [this](std::uint64_t entry, std::size_t field) {
    const std::uint64_t step = number_at(entry + field, 4);
    return step == 0 ? 0 : entry + step;
  };
  for (std::uint64_t need = dynamic(DT_VERNEED); need != 0 && ++steps < kMostVersions;
       need = next(need, offsetof(Elf64_Verneed, vn_next))) {
    for (std::uint64_t one = next(need, offsetof(Elf64_Verneed, vn_aux));
         one != 0 && ++steps < kMostVersions; one = next(one, offsetof(Elf64_Vernaux, vna_next))) {
      const std::uint64_t name = number_at(one + offsetof(Elf64_Vernaux, vna_name), 4);
      names[number_at(one + offsetof(Elf64_Vernaux, vna_other), 2) % kMostVersions] = name;
      if ((number_at(one + offsetof(Elf64_Vernaux, vna_flags), 2) & VER_FLG_WEAK) != 0) continue;
      const std::uint64_t file = number_at(need + offsetof(Elf64_Verneed, vn_file), 4);
      linkage.version_needs.push_back(
          {std::string(dynamic_string(file)), std::string(dynamic_string(name))});
    }
  }
}

void ElfFile::read_version_definitions(Linkage& linkage, VersionNames& names) const {
  std::uint64_t entry = dynamic(DT_VERDEF);
  for (int steps = 0; entry != 0 && steps < kMostVersions; ++steps) {
    const std::uint64_t name =
        number_at(entry + number_at(entry + offsetof(Elf64_Verdef, vd_aux), 4), 4);
    linkage.versions.emplace(dynamic_string(name));
    if ((number_at(entry + offsetof(Elf64_Verdef, vd_flags), 2) & VER_FLG_BASE) == 0) {
      names[number_at(entry + offsetof(Elf64_Verdef, vd_ndx), 2)] = name;
    }
    const std::uint64_t step = number_at(entry + offsetof(Elf64_Verdef, vd_next), 4);
    entry = step == 0 ? 0 : entry + step;
  }
}

// It notes the need of static TLS on the way.
Result<std::vector<ElfFile::Use>> ElfFile::uses_of_symbols(Linkage& linkage) const {
  const bool binds_now = dynamic_.contains(DT_BIND_NOW) || (dynamic(DT_FLAGS) & DF_BIND_NOW) != 0 ||
                         (dynamic(DT_FLAGS_1) & DF_1_NOW) != 0;
  std::vector<Use> uses(dynamic_symbols_.size());
  const auto noting = [&](Use use) {
    return [&, use](const Relocation& relocation) {
      if (relocation.symbol >= uses.size()) return;
      uses[relocation.symbol] = std::max(uses[relocation.symbol], use);
      if (is_static_tls_relocation(processor_.machine, relocation.type) &&
          (relocation.symbol == 0 || dynamic_symbols_[relocation.symbol].is_defined)) {
        linkage.static_tls = tls_size_;
      }
    };
  };
  BOOST_OUTCOME_TRYV(visit_relocations(DT_RELA, DT_RELASZ, ELF_T_RELA, noting(Use::kAtLoad)));
  BOOST_OUTCOME_TRYV(visit_relocations(DT_REL, DT_RELSZ, ELF_T_REL, noting(Use::kAtLoad)));
  BOOST_OUTCOME_TRYV(visit_relocations(DT_JMPREL, DT_PLTRELSZ,
                                       dynamic(DT_PLTREL) == DT_REL ? ELF_T_REL : ELF_T_RELA,
                                       noting(binds_now ? Use::kAtLoad : Use::kLazy)));
  return uses;
}

}  // namespace hotprims::audit
