#include "tools/audit/loading.hpp"

#include <algorithm>
#include <set>

#include "tools/audit/loader.hpp"

namespace hotprims::audit {
namespace {

bool has_libc_of(const Target& target, const PlacedLibrary& library) {
  return (library.system == kLinuxWithMusl) == target.has_musl();
}

// With another C library, it is still meant for the target if nothing else is, and its path does
// not say otherwise.
bool is_for(const Target& target, const PlacedLibrary& library, const GivenLibraries& given) {
  const Processor processor = library.file->library.processor;
  if (!library.is_for_linux() || !target.has(processor) || library.is_misplaced()) return false;
  if (has_libc_of(target, library)) return true;
  if (!library.claim.system.empty() && library.claim.system != kLinux) return false;
  return std::ranges::none_of(given.all(), [&](const PlacedLibrary& other) {
    return other.is_for_linux() && has_libc_of(target, other) && other.kin() == library.kin() &&
           other.file->library.processor == processor;
  });
}

std::optional<Verdict> verdict_of_run(const LibraryFile& file) {
  const Loaded& loaded = *file.loaded;
  switch (loaded.end) {
    case Loaded::End::kReturned:
      return std::nullopt;
    case Loaded::End::kNotLoaded:
      return Verdict{Status::kFinding, "load-failed",
                     file.name,        "",
                     loaded.trouble,   "Install what the library needs, or give it with --lib."};
    case Loaded::End::kFailed:
      return Verdict{
          Status::kFinding,
          "load-failed",
          file.name,
          "",
          loaded.trouble,
          concat("Mend JNI_OnLoad, or give the audit every jar that it needs.",
                 file.library.reads_own_path
                     ? " The library reads its own path: give the file the name that its "
                       "Java code loads it by."
                     : "")};
    case Loaded::End::kNotRun:
      break;
  }
  return Verdict{Status::kUnknown, "not-loaded",
                 file.name,        "",
                 loaded.trouble,   "Load it in a test, in the program's own way."};
}

// A real load outranks our forecast, but gives a poorer reason, and calls no function.
std::vector<Verdict> with_run(std::vector<Verdict> forecast, const LibraryFile& file) {
  if (!file.loaded) return forecast;
  const auto is_about_calls = [](const Verdict& verdict) {
    return verdict.kind == "undefined-function" || verdict.kind == "run-time-symbol";
  };
  std::optional<Verdict> of_run = verdict_of_run(file);
  // The run settles this doubt, which never comes with another verdict.
  if (!forecast.empty() && forecast[0].kind == "run-time-dependency") {
    if (of_run) of_run->cause += concat("; ", forecast[0].cause);
    forecast.clear();
  }
  if (file.loaded->end != Loaded::End::kNotLoaded) {
    std::erase_if(forecast, std::not_fn(is_about_calls));
  } else if (!std::ranges::all_of(forecast, is_about_calls)) {
    return forecast;
  }
  if (of_run) forecast.push_back(std::move(*of_run));
  return forecast;
}

}  // namespace

std::vector<const PlacedLibrary*> libraries_for(const Target& target, const GivenLibraries& given) {
  std::set<const PlacedLibrary*> needed;
  Names jdks;
  for (const PlacedLibrary& library : given.all()) {
    if (library.file->library.is_vm) jdks.insert(library.file->origin);
    for (const std::string& name : library.file->library.linkage.needed) {
      needed.insert(given.find(name, library));
    }
  }
  std::vector<const PlacedLibrary*> found;
  for (const PlacedLibrary& library : given.all()) {
    if ((library.file->library.has_entry || !needed.contains(&library)) &&
        !jdks.contains(library.file->origin) && is_for(target, library, given)) {
      found.push_back(&library);
    }
  }
  return found;
}

void check_loading(const Inputs& inputs, Target& target, Report& report) {
  std::map<std::string_view, std::string_view> platform_of;
  for (const Report::Platform& platform : report.platforms) {
    for (const std::string& name : platform.libraries) platform_of.emplace(name, platform.name);
  }
  const GivenLibraries given(inputs.libraries);
  report.target = target.name();
  for (const PlacedLibrary* const library : libraries_for(target, given)) {
    report.for_target.push_back(library->file->name);
    for (Verdict& verdict : with_run(try_loading(*library, given, target), *library->file)) {
      report.items.push_back(Item::of_library(std::move(verdict)));
      report.items.back().platform = platform_of[library->file->name];
    }
  }
}

}  // namespace hotprims::audit
