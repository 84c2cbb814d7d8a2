#include "native/registry/match.hpp"

#include <algorithm>

namespace hotprims::native {
namespace {

bool is_same_method(const Row& row, const VmRow& vm_row) {
  return row.method.name == vm_row.name && row.method.descriptor == vm_row.descriptor;
}

}  // namespace

Result<std::vector<Match>> match_rows(const Table& table, int release,
                                      std::span<const VmRow> vm_rows) {
  std::vector<Match> matches;
  for (const Row& row : table.rows) {
    if (!row.method.releases.include(release)) continue;
    const auto vm_row = std::ranges::find_if(
        vm_rows, [&](const VmRow& other) { return is_same_method(row, other); });
    if (vm_row != vm_rows.end()) matches.push_back({&row, vm_row->function});
  }

  for (const Row& row : table.rows) {
    if (row.is_needed == nullptr || !row.is_needed()) continue;
    const auto serves = [&row](const Match& match) { return match.row->stock == row.stock; };
    if (std::ranges::none_of(matches, serves)) {
      return error("JDK ", release, " lacks the native ", table.class_name, ".", row.method.name,
                   row.method.descriptor);
    }
  }
  return matches;
}

}  // namespace hotprims::native
