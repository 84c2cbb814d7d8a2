// ElfFile's reading of relocations. Their types differ on every processor, and tables need none:
// each one that can fill in a table sets a word to a symbol's address, or the library's, plus an
// addend.

#include <algorithm>

#include "tools/audit/elf_file.hpp"

namespace hotprims::audit {
namespace {

// Older elf.h lacks the first pair, and Android had numbers of its own for them.
constexpr std::int64_t kRelr = 36;
constexpr std::int64_t kRelrSize = 35;
constexpr std::int64_t kAndroidRelr = 0x6fffe000;
constexpr std::int64_t kAndroidRelrSize = 0x6fffe001;

Error damaged() { return error("its relocations are damaged"); }

}  // namespace

Result<std::vector<ElfFile::Pointer>> ElfFile::pointers() const {
  std::vector<Pointer> found;
  const auto add = [&](const Relocation& entry) {
    const bool has_symbol = entry.symbol < dynamic_symbols_.size();
    found.push_back(
        {entry.place, (has_symbol ? dynamic_symbols_[entry.symbol].address : 0) + entry.addend});
  };
  BOOST_OUTCOME_TRYV(visit_relocations(DT_RELA, DT_RELASZ, ELF_T_RELA, add));
  BOOST_OUTCOME_TRYV(visit_relocations(DT_REL, DT_RELSZ, ELF_T_REL, add));
  BOOST_OUTCOME_TRYV(add_packed_pointers(kRelr, kRelrSize, found));
  BOOST_OUTCOME_TRYV(add_packed_pointers(kAndroidRelr, kAndroidRelrSize, found));
  std::ranges::sort(found, [](const Pointer& a, const Pointer& b) { return a.place < b.place; });
  return found;
}

Result<void> ElfFile::visit_relocations(std::int64_t table_tag, std::int64_t size_tag,
                                        Elf_Type type,
                                        const std::function<void(const Relocation&)>& visit) const {
  if (dynamic(size_tag) == 0) return success();
  Elf_Data* const table = table_at(dynamic(table_tag), dynamic(size_tag), type);
  if (table == nullptr) return damaged();
  // 64-bit MIPS has the symbol in the first half of r_info, whatever the byte order.
  const bool has_symbol_in_low_half = processor_ == Processor{EM_MIPS, true, false};

  for (int i = 0;; ++i) {
    GElf_Rela entry{};
    if (type == ELF_T_REL) {
      GElf_Rel bare{};
      if (gelf_getrel(table, i, &bare) == nullptr) break;
      entry = {bare.r_offset, bare.r_info,
               static_cast<std::int64_t>(number_at(bare.r_offset, word_size()))};
    } else if (gelf_getrela(table, i, &entry) == nullptr) {
      break;
    }
    const auto symbol =
        has_symbol_in_low_half ? GELF_R_TYPE(entry.r_info) : GELF_R_SYM(entry.r_info);
    visit({entry.r_offset, symbol, GELF_R_TYPE(entry.r_info),
           static_cast<std::uint64_t>(entry.r_addend)});
  }
  return success();
}

// An even entry is a place. An odd one is a bitmap of the words that follow the last entry's.
Result<void> ElfFile::add_packed_pointers(std::int64_t table_tag, std::int64_t size_tag,
                                          std::vector<Pointer>& found) const {
  const std::uint64_t table = dynamic(table_tag);
  const std::uint64_t size = dynamic(size_tag);
  const std::uint64_t word = word_size();
  if (size > bytes_at(table).size()) return damaged();

  std::uint64_t next = 0;
  for (std::uint64_t offset = 0; offset < size; offset += word) {
    const std::uint64_t entry = number_at(table + offset, word);
    if (entry % 2 == 0) {
      found.push_back({entry, number_at(entry, word)});
      next = entry + word;
      continue;
    }
    for (std::uint64_t bit = 1; bit < 8 * word; ++bit, next += word) {
      if ((entry >> bit) % 2 == 1) found.push_back({next, number_at(next, word)});
    }
    if (found.size() > bytes_.size() / word) return damaged();
  }
  return success();
}

}  // namespace hotprims::audit
