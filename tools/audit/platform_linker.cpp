#include "tools/audit/platform_linker.hpp"

#include <algorithm>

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

PlatformLinker::PlatformLinker(const Platform& platform, const Inputs& inputs, const Names& wanted)
    : platform_(platform) {
  Names needed;
  for (const PlacedLibrary& library : platform.libraries) {
    needed.insert(library.file->library.needed.begin(), library.file->library.needed.end());
  }
  for (const PlacedLibrary& library : platform.libraries) {
    const LibraryFile& file = *library.file;
    const bool is_reachable = file.library.has_entry || needed.contains(file.file_name());
    members_.push_back(
        {&library, TableLinks(file, inputs, is_reachable), NearMisses(file, inputs, wanted)});
  }
}

template <typename Ask>
std::optional<PlatformLinker::Answer> PlatformLinker::first(const Ask& ask) const {
  for (const Member& member : members_) {
    if (std::optional<Verdict> verdict = ask(member)) {
      return Answer{std::move(*verdict), member.library};
    }
  }
  return std::nullopt;
}

std::optional<PlatformLinker::Answer> PlatformLinker::link(const NativeClass& type,
                                                           const Method& method) const {
  auto answer = find_link(type, method);
  if (!answer) answer = explain(type, method);
  if (answer && answer->verdict.status != Status::kFinding && answer->library->is_misplaced()) {
    answer->verdict = misplaced(*answer->library);
  }
  return answer;
}

// A registered method is never looked up. Otherwise the VM tries the short name in every library,
// overloaded or not, and only then the long one.
std::optional<PlatformLinker::Answer> PlatformLinker::find_link(const NativeClass& type,
                                                                const Method& method) const {
  if (auto row = first([&](const Member& m) { return m.tables.link(type, method); })) return row;

  const auto brief = short_name(type.name, method.name);
  const auto full = long_name(type.name, method.name, method.descriptor);
  auto answer =
      first([&](const Member& m) { return exported(*m.library->file, "short-name", brief); });
  if (!answer) {
    return first([&](const Member& m) { return exported(*m.library->file, "long-name", full); });
  }

  const auto is_captured = [&](const Method& other) {
    return other != method && !first([&](const Member& m) { return m.tables.link(type, other); });
  };
  const auto overloads = type.natives_named(method.name);
  if (std::any_of(overloads.begin(), overloads.end(), is_captured)) {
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

std::optional<PlatformLinker::Answer> PlatformLinker::explain(const NativeClass& type,
                                                              const Method& method) const {
  const auto unknown_if = [](bool is_possible, const Member& member) {
    return is_possible ? std::optional(built_at_run_time(*member.library->file)) : std::nullopt;
  };
  auto answer = first([&](const Member& m) { return m.tables.near_miss(type, method); });
  if (!answer) {
    answer = first([&](const Member& m) { return m.near_misses.misnamed(type, method); });
  }
  // A function that is to be registered is rightly hidden, whatever its name.
  if (!answer) {
    answer =
        first([&](const Member& m) { return unknown_if(m.tables.names_method(type, method), m); });
  }
  if (!answer) {
    answer = first([&](const Member& m) { return m.near_misses.unexported(type, method); });
  }
  if (answer) return answer;
  return first([&](const Member& m) { return unknown_if(m.tables.may_build_table_for(type), m); });
}

std::vector<Item> PlatformLinker::library_items() const {
  std::vector<Item> items;
  for (const Member& member : members_) {
    const LibraryFile& file = *member.library->file;
    items.insert(items.end(), member.tables.stray_rows().begin(), member.tables.stray_rows().end());
    if (member.library->is_misplaced()) {
      items.push_back(Item::of_library(misplaced(*member.library)));
    }
    if (!file.loaded || file.loaded->end == Loaded::End::kReturned) continue;
    if (file.loaded->end == Loaded::End::kFailed) {
      items.push_back(Item::of_library(
          {Status::kFinding, "load-failed", file.name, "", file.loaded->trouble,
           concat("Mend JNI_OnLoad, or give the audit every jar that it needs.",
                  file.library.reads_own_path ? " The library reads its own path: give the file "
                                                "the name that its Java code loads it by."
                                              : "")}));
    } else {
      items.push_back(
          Item::of_library({Status::kUnknown, "not-loaded", file.name, "", file.loaded->trouble,
                            "Install what the library needs, or give it with --lib."}));
    }
  }
  for (Item& item : items) item.platform = platform_.name;
  return items;
}

}  // namespace hotprims::audit
