// No instruction is decoded. Every byte that could start a reference is taken for one, so a chance
// match can make a table or a function seem used, and hardly ever the reverse.

#include "tools/audit/orphan_rows.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace hotprims::audit {
namespace {

using Address = std::uint64_t;

enum class Kind : std::uint8_t { kLea, kOperand, kBranch, kShortBranch, kPointer };

struct Reference {
  Address from;  // 0 if it is not from the code
  Address to;
  Kind kind;
};

template <typename Visit>
void visit_code(std::string_view code, Address base, const Visit& visit) {
  const auto byte = [code](std::size_t at) { return static_cast<std::uint8_t>(code[at]); };
  for (std::size_t at = 2; at + 4 <= code.size(); ++at) {
    const unsigned opcode = byte(at - 2);
    const unsigned last = byte(at - 1);
    const bool is_operand = (last & 0xc7U) == 0x05;  // offset(%rip)
    const bool is_branch = last == 0xe8 || last == 0xe9 || (opcode == 0x0f && last >> 4U == 8);
    if (is_operand || is_branch) {
      const auto offset = static_cast<std::int32_t>(byte(at) | byte(at + 1) << 8U |
                                                    byte(at + 2) << 16U | byte(at + 3) << 24U);
      const Kind operand = opcode == 0x8d ? Kind::kLea : Kind::kOperand;
      visit({base + at, base + at + 4 + static_cast<Address>(offset),
             is_branch ? Kind::kBranch : operand});
    } else if (last == 0xeb || last >> 4U == 7) {
      const auto offset = static_cast<std::int8_t>(byte(at));
      visit({base + at, base + at + 1 + static_cast<Address>(offset), Kind::kShortBranch});
    }
  }
}

class Search {
 public:
  Search(const ElfFile& file, std::span<const ElfFile::Pointer> pointers)
      : file_(file), pointers_(pointers), starts_(file.function_starts()) {}

  // There must be a row.
  void mark(std::span<RowRun> runs) {
    for (const FoundRow& row : runs | std::views::join) rows_.try_emplace(row.place);
    if (starts_.empty()) return;
    visit_references([this](const Reference& reference) { note_use_of_row(reference); });
    if (uncalled_.empty()) return;
    visit_references([this](const Reference& reference) { note_call(reference); });

    const auto is_uncalled = [this](Address function) { return uncalled_.contains(function); };
    for (RowRun& run : runs) {
      bool is_orphan = false;  // A table runs on to the next row that anything refers to.
      for (FoundRow& row : run) {
        const std::set<Address>& users = rows_[row.place];
        if (!users.empty()) is_orphan = std::ranges::all_of(users, is_uncalled);
        row.is_orphan = is_orphan;
      }
    }
  }

 private:
  static constexpr Address kRowSize = 24;
  static constexpr Address kAnyone = 0;  // a user that may always run

  template <typename Visit>
  void visit_references(const Visit& visit) const {
    for (const std::string_view code : file_.code()) {
      visit_code(code, file_.address_of(code), visit);
    }
    for (const auto& pointer : pointers_) visit({0, pointer.target, Kind::kPointer});
    for (const auto& symbol : file_.dynamic_symbols()) {
      visit({0, symbol.address, Kind::kPointer});
    }
    visit({0, file_.initialiser(), Kind::kPointer});
  }

  [[nodiscard]] Address function_at(Address address) const {
    const auto next = std::ranges::upper_bound(starts_, address);
    return next == starts_.begin() ? kAnyone : *std::prev(next);
  }

  void note_use_of_row(const Reference& reference) {
    // An operand's offset counts from the end of any constant that follows it, of up to four bytes.
    const Address to = reference.to + (reference.kind == Kind::kOperand ? 4 : 0);
    if (to < rows_.begin()->first) return;
    auto& [place, users] = *std::prev(rows_.upper_bound(to));
    if (to - place >= kRowSize) return;
    const bool is_plain = reference.kind == Kind::kLea && to == place;
    const Address user = is_plain ? function_at(reference.from) : kAnyone;
    users.insert(user);
    if (user != kAnyone) uncalled_.insert(user);
  }

  // A long jump may land anywhere in a function's cold part, which counts as a function itself.
  void note_call(const Reference& reference) {
    const auto next = uncalled_.upper_bound(reference.to);
    if (next == uncalled_.begin() || reference.kind == Kind::kOperand) return;
    const Address function = *std::prev(next);
    const bool enters = reference.kind == Kind::kShortBranch
                            ? reference.to == function
                            : function_at(reference.to) == function && file_.is_code(reference.to);
    if (enters && function_at(reference.from) != function) uncalled_.erase(function);
  }

  const ElfFile& file_;
  std::span<const ElfFile::Pointer> pointers_;
  std::vector<Address> starts_;
  std::map<Address, std::set<Address>> rows_;  // from a row's place to the functions that use it
  std::set<Address> uncalled_;
};

}  // namespace

void mark_orphans(const ElfFile& file, std::span<const ElfFile::Pointer> pointers,
                  std::span<RowRun> runs) {
  if (!runs.empty() && file.processor().name() == "x86_64") Search(file, pointers).mark(runs);
}

}  // namespace hotprims::audit
