#include "tools/audit/check.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "tools/audit/jni_name.hpp"
#include "tools/audit/platform_linker.hpp"
#include "tools/audit/vm_natives.hpp"

namespace hotprims::audit {
namespace {

using Answers = PlatformLinker::Answers;

Names wanted_exports(const Inputs& inputs) {
  Names names;
  for (const NativeClass& type : inputs.classes) {
    for (const Method& method : type.natives) {
      names.insert(short_name(type.name, method.name).value_or(""));
      names.insert(long_name(type.name, method.name, method.descriptor).value_or(""));
    }
  }
  return names;
}

// `library` is the one that should have it.
Verdict missing(const NativeClass& type, const Method& method, const LibraryFile& library) {
  const std::string& place = library.name;
  const auto name = name_to_export(type, method);
  if (!name) {
    return {Status::kFinding,
            "unexportable-name",
            place,
            "",
            "a part of its name starts with a digit from 0 to 3, so the VM looks for no export",
            "Rename it, or bind it with RegisterNatives."};
  }
  const bool may_be_hidden = library.library.is_stripped;
  return {Status::kFinding,
          "missing",
          place,
          "",
          "neither this library nor one that goes with it exports or registers it",
          concat("Implement and export ", *name, ", or remove the declaration.",
                 may_be_hidden ? " If it is written already, it may be hidden and stripped: "
                                 "declare it JNIEXPORT."
                               : "")};
}

// Why a method that no library shows a sign of need not be a fault.
std::optional<Verdict> excuse(const NativeClass& type, const Method& method) {
  if (is_bound_by_vm(type.name, method.name)) return Verdict{Status::kLinked, "vm"};
  if (type.uses_jna) {
    return Verdict{Status::kUnknown,
                   "jna",
                   "",
                   "",
                   "the class calls JNA's Native.register, which binds it to a plain C function",
                   "Call it in a test."};
  }
  // The natives under javax are those of other projects.
  if (!is_jdk_class(type.name) || type.name.starts_with("javax/")) return std::nullopt;
  return Verdict{Status::kUnknown,
                 "jdk-unimplemented",
                 "",
                 "",
                 "no library that was given has it, but the JDK declares natives that it calls "
                 "only on other systems, or never",
                 "None, if all of the JDK's libraries were given."};
}

// An alternative comes first, since it is what sets these answers apart from another group's.
const PlacedLibrary* server_in(const Answers& answers) {
  const PlacedLibrary* server = nullptr;
  for (const auto& answer : answers) {
    if (!answer || answer->is_guess) continue;
    if (answer->library->is_alternative) return answer->library;
    if (server == nullptr) server = answer->library;
  }
  return server;
}

// Groups that differ only in libraries for other classes give the same.
std::vector<const LibraryFile*> files_behind(const Answers& answers, const PlacedLibrary& server) {
  std::vector files{server.file};
  for (const auto& answer : answers) files.push_back(answer ? answer->library->file : nullptr);
  return files;
}

Verdict other_system(std::string_view cause) {
  return {Status::kOtherSystem, "other-system", "", "",
          concat(cause, ", and no library here serves it")};
}

Verdict no_library(const char* cause) {
  return {Status::kUnknown, "no-library", "", "", cause, "Name its library with --lib."};
}

// What all the files together, read or not, say of a class that no library serves.
class Traces {
 public:
  explicit Traces(const Inputs& inputs) {
    for (const LibraryFile& file : inputs.libraries) exports_.insert_range(file.library.exports);
    for (const UnreadFile& file : inputs.unread) {
      for (const std::string& symbol : file.jni_names) {
        if (const auto name = parse_export(symbol)) unread_.emplace(name->class_name, &file);
      }
      if (file.is_damaged || file.jni_names.contains("JNI_OnLoad")) in_doubt_.insert(file.origin);
    }
  }

  // Why the whole class need not be a fault, even beside a library that should serve it.
  [[nodiscard]] std::optional<Verdict> excuse(const NativeClass& type) const {
    if (const auto system = system_named_by_class(type.name)) {
      return other_system(concat("its class is named for ", *system));
    }
    // A library whose exports for it all fit no method is out of date, and not for another class.
    if (has_name_for(exports_, type.name)) return std::nullopt;
    if (const auto file = unread_.find(type.name); file != unread_.end()) {
      return other_system(concat(file->second->name, " has its class"));
    }
    const auto is_in_doubt = [this](const std::string& origin) {
      return in_doubt_.contains(origin);
    };
    if (std::ranges::none_of(type.origins, is_in_doubt)) return std::nullopt;
    return no_library(
        "no library that was checked serves its class, but one that was not checked may");
  }

 private:
  Names exports_;
  std::map<std::string, const UnreadFile*> unread_;  // by the classes that they have names for
  Names in_doubt_;  // the origins with an unread file that may register anything
};

class Checker {
 public:
  explicit Checker(const Inputs& inputs)
      : inputs_(inputs),
        wanted_(wanted_exports(inputs)),
        ties_(inputs),
        classes_(inputs),
        traces_(inputs),
        platforms_(group_by_platform(inputs.libraries)) {
    for (const Platform& platform : platforms_) {
      linkers_.emplace_back(platform, classes_, wanted_, ties_);
    }
    for (const LibraryFile& file : inputs.libraries) libraries_of_.emplace(file.origin, &file);
  }

  Report run() && {
    report_.classes = inputs_.superclasses.size();
    std::vector<std::pair<const NativeClass*, Answers>> unserved;
    for (const NativeClass& type : inputs_.classes) {
      if (auto guesses = check_class(type)) unserved.emplace_back(&type, std::move(*guesses));
    }
    for (const auto& [type, guesses] : unserved) check_unserved_class(*type, guesses);
    add_library_items();
    add_files();
    return std::move(report_);
  }

 private:
  void add(const NativeClass& type, const Method& method, std::string platform, Verdict verdict) {
    report_.items.push_back(
        {type.name, method.name, method.descriptor, std::move(platform), std::move(verdict)});
  }

  // A platform answers for a class if a library there serves it, or is its own build of one that
  // does so elsewhere on Linux. A fat jar's libraries need not all cover the same platforms.
  //
  // If none serves it, this gives what guesses there are.
  std::optional<Answers> check_class(const NativeClass& type) {
    report_.native_methods += type.natives.size();
    std::vector<Answers> answers;
    std::vector<const PlacedLibrary*> servers;
    for (const PlatformLinker& linker : linkers_) {
      if (const auto* const server = server_in(answers.emplace_back(linker.link(type)))) {
        servers.push_back(server);
        note_service(type, *server->file);
      }
    }
    if (servers.empty()) return merged(answers, type.natives.size());

    std::set<std::vector<const LibraryFile*>> heard;
    for (std::size_t i = 0; i < linkers_.size(); ++i) {
      const PlacedLibrary* library = server_in(answers[i]);
      if (library == nullptr && !system_named_by_class(type.name)) {
        library = linkers_[i].build_of(servers);
      }
      if (library != nullptr && heard.insert(files_behind(answers[i], *library)).second) {
        add_answers(type, answers[i], *library);
      }
    }
    return std::nullopt;
  }

  static Answers merged(const std::vector<Answers>& by_platform, std::size_t methods) {
    Answers all(methods);
    for (const Answers& answers : by_platform) {
      for (std::size_t i = 0; i < methods; ++i) {
        if (!all[i]) all[i] = answers[i];
      }
    }
    return all;
  }

  void note_service(const NativeClass& type, const LibraryFile& library) {
    serving_.insert(&library);
    by_package_.emplace(package_of(type.name), &library);
    if (!library.origin.empty()) return;
    for (const std::string& origin : type.origins) by_origin_.emplace(origin, &library);
  }

  // The library that there is reason to think should serve it, if any: one that serves its package,
  // or that --lib has named for its jar, or that came with it and serves nothing else.
  [[nodiscard]] const LibraryFile* expected_to_serve(const NativeClass& type) const {
    if (const auto found = by_package_.find(package_of(type.name)); found != by_package_.end()) {
      return found->second;
    }
    for (const std::string& origin : type.origins) {
      if (const auto found = by_origin_.find(origin); found != by_origin_.end()) {
        return found->second;
      }
    }
    const bool is_alone = inputs_.libraries.size() == 1;
    for (const std::string& origin : type.origins) {
      for (auto [entry, end] = libraries_of_.equal_range(origin); entry != end; ++entry) {
        const LibraryFile* const library = entry->second;
        if (!serving_.contains(library) && (is_alone || library->library.has_entry)) return library;
      }
    }
    const bool is_named_alone = is_alone && inputs_.libraries.front().origin.empty();
    return is_named_alone && serving_.empty() ? &inputs_.libraries.front() : nullptr;
  }

  void add_answers(const NativeClass& type, const Answers& answers, const PlacedLibrary& library) {
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const Method& method = type.natives[i];
      std::optional<Verdict> verdict;
      if (!answers[i] || answers[i]->verdict.status == Status::kUnknown) {
        verdict = excuse(type, method);
      }
      // A build for Linux may have a stub or two for such a class.
      if (const auto system = answers[i] ? std::nullopt : system_named_by_class(type.name);
          system && !verdict && library.is_for_linux()) {
        verdict = other_system(concat("its class is named for ", *system));
      }
      if (!verdict) {
        verdict = answers[i] ? answers[i]->verdict : missing(type, method, *library.file);
      }
      add(type, method, library.platform, std::move(*verdict));
    }
  }

  void check_unserved_class(const NativeClass& type, const Answers& guesses) {
    const LibraryFile* const expected = expected_to_serve(type);
    std::optional<Verdict> for_class = traces_.excuse(type);
    if (!for_class && inputs_.libraries.empty()) {
      for_class = no_library("no ELF library was given or bundled");
    }
    for (std::size_t i = 0; i < guesses.size(); ++i) {
      const Method& method = type.natives[i];
      std::optional<Verdict> verdict = excuse(type, method);
      const bool is_settled = type.uses_jna || (verdict && verdict->status == Status::kLinked);
      if (for_class && !is_settled) verdict = for_class;
      if (!verdict && guesses[i]) verdict = guesses[i]->verdict;
      if (!verdict) {
        verdict = expected != nullptr
                      ? missing(type, method, *expected)
                      : no_library("none of the libraries shows any sign of being for its class");
      }
      add(type, method, "", std::move(*verdict));
    }
  }

  // A fault that a method's verdict tells of already is not told again.
  void add_library_items() {
    std::set<std::tuple<std::string, std::string, std::string>> told;
    for (const Item& item : report_.items) {
      if (item.verdict.status == Status::kLinked) continue;
      told.emplace(item.platform, item.verdict.library, item.verdict.cause);
    }
    std::set<std::tuple<std::string, std::string, std::string, std::string, std::string_view>> seen;
    for (const PlatformLinker& linker : linkers_) {
      for (Item& item : linker.library_items()) {
        const Verdict& verdict = item.verdict;
        if (told.contains({item.platform, verdict.library, verdict.cause})) continue;
        if (seen.emplace(verdict.library, item.class_name, item.method, item.descriptor,
                         verdict.kind)
                .second) {
          report_.items.push_back(std::move(item));
        }
      }
    }
  }

  void add_files() {
    std::map<std::string, Names> by_platform;
    for (const PlacedLibrary& library : platforms_ | std::views::join) {
      by_platform[library.platform].insert(library.file->name);
    }
    for (const auto& [name, libraries] : by_platform) {
      report_.platforms.push_back({name, {std::from_range, libraries}});
    }
    for (const LibraryFile& file : inputs_.libraries) {
      for (const std::string& symbol : file.library.exports) {
        if (!wanted_.contains(symbol)) report_.unused_exports.push_back({file.name, symbol});
      }
    }
    for (const UnreadFile& file : inputs_.unread) {
      if (!file.is_damaged) {
        report_.not_checked.push_back(file);
        continue;
      }
      report_.items.push_back(
          Item::of_library({Status::kFinding, "damaged-library", file.name, "", file.reason,
                            "Copy it into the jar again, as a binary file. Resource filtering "
                            "damages libraries."}));
    }
  }

  const Inputs& inputs_;
  const Names wanted_;
  const Ties ties_;
  const ClassIndex classes_;
  const Traces traces_;
  const std::vector<Platform> platforms_;
  std::deque<PlatformLinker> linkers_;
  std::set<const LibraryFile*> serving_;
  std::map<std::string_view, const LibraryFile*> by_package_;
  std::map<std::string_view, const LibraryFile*> by_origin_;
  std::multimap<std::string_view, const LibraryFile*> libraries_of_;  // each origin
  Report report_;
};

}  // namespace

Report check(const Inputs& inputs) { return Checker(inputs).run(); }

}  // namespace hotprims::audit
