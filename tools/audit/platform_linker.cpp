#include "tools/audit/platform_linker.hpp"

#include <algorithm>
#include <iterator>

#include "tools/audit/jni_name.hpp"

namespace hotprims::audit {
namespace {

std::optional<Verdict> exported(const LibraryFile& file, std::string_view kind,
                                const std::optional<std::string>& name) {
  if (!name || !file.library.exports.contains(*name)) return std::nullopt;
  return Verdict{Status::kLinked, kind, file.name, *name};
}

Verdict misplaced(const PlacedLibrary& library) {
  const std::string built_for = library.file->library.processor.name();
  return {Status::kFinding,
          "wrong-processor",
          library.file->name,
          "",
          concat("the library is built for ", built_for, ", and its path says ",
                 library.claim.processor, ", where it will not load"),
          concat("Build it for ", library.claim.processor, ", or move it to the place for ",
                 built_for, ".")};
}

Verdict built_at_run_time(const LibraryFile& file) {
  Verdict verdict{Status::kUnknown,
                  "run-time-table",
                  file.name,
                  "",
                  "the library may register it from a table that it builds at run time",
                  "Run the audit with --load, on the library's own platform."};
  if (!file.loaded) return verdict;
  if (file.loaded->end == Loaded::End::kReturned) {
    verdict.cause = "JNI_OnLoad did not register it, but another native method may do so later";
    verdict.fix = "Call it in a test.";
  } else {
    verdict.cause += concat(", and --load could not tell: ", file.loaded->trouble);
    verdict.fix = "Run the audit with --load where the library can load.";
  }
  return verdict;
}

}  // namespace

PlatformLinker::PlatformLinker(const Platform& platform, const ClassIndex& classes,
                               const Names& wanted, const Ties& ties)
    : ties_(ties) {
  Names needed;
  for (const PlacedLibrary& library : platform) {
    const auto& names = library.file->library.linkage.needed;
    needed.insert(names.begin(), names.end());
  }
  for (const PlacedLibrary& library : platform) {
    const LibraryFile& file = *library.file;
    const bool is_reachable = file.library.has_entry || needed.contains(file.file_name()) ||
                              needed.contains(file.library.linkage.soname);
    Member& member = members_.emplace_back(Member{
        &library, TableLinks(file, classes, ties, is_reachable), NearMisses(file, ties, wanted)});
    all_.push_back(&member);
    if (library.is_for_linux()) for_linux_.emplace(library.kin(), &library);
    (ties.came_alone(file) ? alone_ : by_origin_[file.origin]).push_back(&member);

    Names served = member.tables.linked_classes();
    for (const std::string& symbol : file.library.exports) {
      if (const auto name = parse_export(symbol)) served.insert(name->class_name);
    }
    for (const std::string& name : served) {
      by_class_[name].push_back(&member);
      member.packages.emplace(package_of(name));
    }
    for (const std::string& name : file.library.strings.class_names()) {
      member.packages.emplace(package_of(name));
    }
  }
}

template <typename Ask>
std::optional<PlatformLinker::Answer> PlatformLinker::first(const Members& members,
                                                            const Ask& ask) {
  for (const Member* const member : members) {
    if (std::optional<Verdict> verdict = ask(*member)) {
      return Answer{std::move(*verdict), member->library};
    }
  }
  return std::nullopt;
}

PlatformLinker::Members PlatformLinker::close_to(const NativeClass& type) const {
  Members close = alone_;
  for (const std::string& origin : type.origins) {
    if (const auto found = by_origin_.find(origin); found != by_origin_.end()) {
      close.append_range(found->second);
    }
  }
  std::ranges::sort(close, {}, &Member::library);
  return close;
}

PlatformLinker::Answers PlatformLinker::link(const NativeClass& type) const {
  Members serving;
  if (const auto found = by_class_.find(type.name); found != by_class_.end()) {
    std::ranges::copy_if(found->second, std::back_inserter(serving), [&](const Member* member) {
      return ties_.allow(*member->library->file, type);
    });
  }
  std::optional<Members> close;  // Most classes never need them.
  Answers answers;
  for (const Method& method : type.natives) {
    auto answer = find_link(serving, type, method);
    if (!answer) {
      if (!close) close = close_to(type);
      answer = explain(*close, ties_.has_own_library(type) ? *close : all_, type, method);
    }
    if (answer && answer->verdict.status != Status::kFinding && !answer->is_guess &&
        answer->library->is_misplaced()) {
      answer->verdict = misplaced(*answer->library);
    }
    answers.push_back(std::move(answer));
  }
  return answers;
}

const PlacedLibrary* PlatformLinker::build_of(std::span<const PlacedLibrary* const> others) const {
  for (const PlacedLibrary* const other : others) {
    const auto found = for_linux_.find(other->kin());
    if (other->is_for_linux() && found != for_linux_.end()) return found->second;
  }
  return nullptr;
}

// A registered method is never looked up. Otherwise the VM tries the short name in every library,
// overloaded or not, and only then the long one.
std::optional<PlatformLinker::Answer> PlatformLinker::find_link(const Members& members,
                                                                const NativeClass& type,
                                                                const Method& method) {
  if (auto row = first(members, [&](const Member& m) { return m.tables.link(type, method); })) {
    return row;
  }

  const auto brief = short_name(type.name, method.name);
  const auto full = long_name(type.name, method.name, method.descriptor);
  auto answer = first(
      members, [&](const Member& m) { return exported(*m.library->file, "short-name", brief); });
  if (!answer) {
    return first(members,
                 [&](const Member& m) { return exported(*m.library->file, "long-name", full); });
  }

  const auto is_captured = [&](const Method& other) {
    return other != method &&
           !first(members, [&](const Member& m) { return m.tables.link(type, other); });
  };
  const auto overloads = type.natives_named(method.name);
  if (std::ranges::any_of(overloads, is_captured)) {
    Verdict& verdict = answer->verdict;
    verdict.status = Status::kFinding;
    verdict.kind = "captured-overload";
    verdict.cause = concat("the VM links every overload to the short name ", verdict.symbol,
                           ", whatever its parameters, and never tries their long names");
    verdict.fix = concat("Remove that export, and give each overload its long name: here ",
                         full.value_or("none is possible"), ".");
  }
  return answer;
}

std::optional<PlatformLinker::Answer> PlatformLinker::explain(const Members& close,
                                                              const Members& tied,
                                                              const NativeClass& type,
                                                              const Method& method) {
  const auto names_class = [&type](const Member& member) {
    return member.tables.named().contains(&type) || member.tables.names_unshaded(type);
  };
  // A library that is plainly for other packages does not put this class's name together.
  const auto unknown_if = [&](auto is_possible) -> std::optional<Answer> {
    std::optional<Answer> guess;
    for (const Member* const one : tied) {
      const Member& member = *one;
      if (!is_possible(member.tables)) continue;
      const bool is_named = names_class(member);
      if (!is_named && (guess || (!member.packages.empty() &&
                                  !member.packages.contains(package_of(type.name))))) {
        continue;
      }
      guess = Answer{built_at_run_time(*member.library->file), member.library, !is_named};
      if (is_named) break;
    }
    return guess;
  };

  auto answer = first(close, [&](const Member& m) { return m.tables.near_miss(type, method); });
  if (!answer) {
    answer = first(close, [&](const Member& m) { return m.near_misses.misnamed(type, method); });
  }
  // A function that is to be registered is rightly hidden, whatever its name.
  if (!answer) {
    answer =
        unknown_if([&](const TableLinks& tables) { return tables.names_method(type, method); });
  }
  if (!answer) {
    answer = first(close, [&](const Member& m) { return m.near_misses.unexported(type, method); });
  }
  if (answer) return answer;
  return unknown_if([&](const TableLinks& tables) { return tables.may_build_table_for(type); });
}

std::vector<Item> PlatformLinker::library_items() const {
  std::vector<Item> items;
  for (const Member& member : members_) {
    const std::size_t first_new = items.size();
    items.append_range(member.tables.stray_rows());
    if (member.library->is_misplaced()) {
      items.push_back(Item::of_library(misplaced(*member.library)));
    }
    for (Item& item : std::span(items).subspan(first_new)) item.platform = member.library->platform;
  }
  return items;
}

}  // namespace hotprims::audit
