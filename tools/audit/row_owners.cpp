#include "tools/audit/row_owners.hpp"

#include <algorithm>
#include <map>

namespace hotprims::audit {
namespace {

// All that is known of one name and descriptor.
struct Signature {
  RowOwners declarers;
  std::vector<std::pair<std::size_t, std::size_t>> places;  // by run and row
};

using Signatures = std::map<TableRow, Signature>;

// The number of rows round `place`, and apart from it, that are natives of `type` too.
std::size_t count_kin(const RowRun& run, std::size_t place, const NativeClass& type) {
  constexpr std::size_t kReach = 8;
  const auto is_declared = [&](std::size_t i) { return type.declares(run[i]); };
  std::size_t before = 0;
  while (before < std::min(kReach, place) && is_declared(place - before - 1)) ++before;
  std::size_t after = 0;
  while (after < std::min(kReach, run.size() - place - 1) && is_declared(place + after + 1)) {
    ++after;
  }
  return before + after;
}

// Each class takes one copy of the row, and those that fit best choose first. So a class may be
// left with none, and a copy with no class.
void share_out(const Signature& signature, std::span<const RowRun> runs,
               std::vector<std::vector<RowOwners>>& owners) {
  struct Fit {
    std::size_t kin;
    const NativeClass* type;
    RowOwners* copy;
  };
  std::vector<Fit> fits;
  for (const auto& [run, row] : signature.places) {
    owners[run][row].fits_unnamed_class = signature.declarers.fits_unnamed_class;
    for (const NativeClass* type : signature.declarers.classes) {
      // A table of one row fits as well as it can.
      const std::size_t kin = runs[run].size() == 1 ? 1 : count_kin(runs[run], row, *type);
      fits.push_back({kin, type, &owners[run][row]});
    }
  }
  std::ranges::stable_sort(fits, [](const Fit& a, const Fit& b) { return a.kin > b.kin; });

  std::map<const NativeClass*, std::size_t> best_of_class;
  std::map<const RowOwners*, std::size_t> best_of_copy;
  for (const Fit& fit : fits) {
    if (best_of_class.contains(fit.type) || best_of_copy.contains(fit.copy)) continue;
    fit.copy->classes.push_back(fit.type);
    best_of_class[fit.type] = best_of_copy[fit.copy] = fit.kin;
  }
  // One table may serve two classes, and one class may have two tables to choose from.
  for (const Fit& fit : fits) {
    const auto of_class = best_of_class.find(fit.type);
    const auto of_copy = best_of_copy.find(fit.copy);
    const bool is_shared = of_class == best_of_class.end() && fit.kin == of_copy->second;
    const bool is_spare = of_copy == best_of_copy.end() && (fit.kin > 0 || of_class->second == 0);
    if (is_shared || is_spare) fit.copy->classes.push_back(fit.type);
  }
}

}  // namespace

std::vector<std::vector<RowOwners>> find_owners(std::span<const RowRun> runs,
                                                const ClassIndex& classes, const ClassSet& named) {
  std::vector<std::vector<RowOwners>> owners;
  Signatures signatures;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    owners.emplace_back(runs[run].size());
    for (std::size_t row = 0; row < runs[run].size(); ++row) {
      signatures[runs[run][row]].places.emplace_back(run, row);
    }
  }
  if (signatures.empty()) return owners;

  for (const NativeClass* type : named) {
    for (const Method& method : type->natives) {
      const auto found = signatures.find({method.name, method.descriptor});
      if (found != signatures.end()) found->second.declarers.classes.push_back(type);
    }
  }
  for (auto& [row, signature] : signatures) {
    RowOwners& declarers = signature.declarers;
    declarers.fits_unnamed_class = classes.count_declarers(row) > declarers.classes.size();
    share_out(signature, runs, owners);
  }
  return owners;
}

}  // namespace hotprims::audit
