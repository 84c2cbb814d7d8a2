#include "tools/audit/loader.hpp"

#include <algorithm>
#include <deque>

namespace hotprims::audit {
namespace {

using Folders = std::vector<Target::Folder>;

// What glibc keeps for all the libraries that are loaded after a program's start, as measured on
// 2.36.
constexpr std::uint64_t kSpareStaticTls = 1712;

bool starts_with_any(std::string_view text, std::string_view starts) {
  return std::ranges::any_of(split(starts, ' '),
                             [text](auto start) { return text.starts_with(start); });
}

bool is_symbol_of_jdk(std::string_view name) {
  return starts_with_any(name, "JVM_ JNI_ JNU_ JAWT_ JLI_ NET_ jio_ AsyncGetCallTrace gHotSpot");
}

// Those that a build for glibc most often uses, and that musl lacks.
bool is_only_in_glibc(std::string_view name) {
  return (name.ends_with("_chk") && name.starts_with("__")) ||
         starts_with_any(name,
                         "__isoc23_ __strdup __strndup __rawmemchr __register_atfork "
                         "__libc_single_threaded _dl_find_object gnu_get_libc_ backtrace");
}

std::string listed(const std::vector<std::string>& names) {
  constexpr std::size_t kShown = 5;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), kShown); ++i) {
    text += (i > 0 ? ", " : "") + names[i];
  }
  return names.size() > kShown ? concat(text, " and ", names.size() - kShown, " more") : text;
}

std::string dotted(const std::vector<std::int64_t>& numbers) {
  std::string text;
  for (const std::int64_t number : numbers) text += concat(text.empty() ? "" : ".", number);
  return text;
}

// One load of a library, with all that it brings in.
class Load {
 public:
  Load(const PlacedLibrary& library, const GivenLibraries& given, Target& target)
      : library_(library),
        processor_(library.file->library.processor),
        given_(given),
        target_(target) {}

  std::vector<Verdict> run() && {
    add_given(library_.file->file_name(), library_, {});
    add_all_needed();
    // A missing library explains its symbols.
    const bool has_all = verdicts_.empty();
    for (const Object& object : objects_) check_versions(object);
    // Before check_symbols adds the JVM's libraries to those that are loaded.
    const std::vector<std::string> absent = absent_at_run_time();
    if (has_all && verdicts_.empty()) check_symbols();
    check_static_tls();
    check_stack();
    if (verdicts_.empty() && !absent.empty()) doubt_on_load(absent);
    return std::move(verdicts_);
  }

 private:
  struct Object {
    std::string name;
    const Linkage* linkage;  // null if it is there, and we cannot look into it
    std::optional<Target::Folder> origin{};
    Folders inherited{};
    const PlacedLibrary* given = nullptr;
  };

  void add(Object object) {
    const Object& added = objects_.emplace_back(std::move(object));
    by_name_.emplace(added.name, &added);
    if (added.linkage != nullptr) by_name_.emplace(added.linkage->soname, &added);
  }

  void add_given(const std::string& name, const PlacedLibrary& library, Folders inherited) {
    Object object{name, &library.file->library.linkage, {}, std::move(inherited), &library};
    if (const auto& file = library.file->on_disk; !file.empty()) {
      std::error_code ignored;  // System.load follows links first.
      object.origin = {std::filesystem::weakly_canonical(file, ignored).parent_path(), true};
    }
    add(std::move(object));
  }

  static Folders own_folders(const Object& object) {
    Folders folders;
    for (std::string_view path : split(object.linkage->search_path, ':')) {
      const bool has_braces = path.starts_with("${ORIGIN}");
      if (path.starts_with('/')) folders.push_back({path});
      if ((!has_braces && !path.starts_with("$ORIGIN")) || !object.origin) continue;
      path.remove_prefix(has_braces ? 9 : 7);
      folders.push_back({concat(object.origin->path.native(), path), object.origin->is_here});
    }
    return folders;
  }

  // Breadth first, as the loader goes. The list grows meanwhile.
  void add_all_needed() {
    for (; expanded_ < objects_.size(); ++expanded_) {
      const Object& object = objects_[expanded_];
      if (object.linkage == nullptr) continue;
      Folders passed_on = object.inherited;
      const Folders own = own_folders(object);
      const bool is_inherited = object.linkage->is_inherited;
      if (is_inherited) passed_on.insert(passed_on.begin(), own.begin(), own.end());

      for (const std::string& name : object.linkage->needed) {
        if (by_name_.contains(name)) continue;
        if (const PlacedLibrary* const library = given_.find(name, library_)) {
          add_given(name, *library, passed_on);
        } else if (const auto* const found = is_inherited
                                                 ? target_.find(name, processor_, passed_on, {})
                                                 : target_.find(name, processor_, {}, own)) {
          add({name, &found->linkage, found->folder, passed_on});
        } else {
          add({name, nullptr});
          note_absence(name, object);
        }
      }
    }
  }

  void note_absence(const std::string& name, const Object& user) {
    if (is_library_of_jdk(name)) return check_that_jdk_has(name, user);
    if (!target_.has_files() && target_.is_part_of_libc(name)) return;
    if (is_glibcs_on_musl() && name.starts_with("ld-linux")) return wrong_libc(name);
    const std::string needs = concat(subject(user), " needs ", name);
    if (!target_.has_files()) {
      return say(Status::kUnknown, "unknown-dependency", name,
                 concat(needs, ", of which the target ", target_.name(), " says nothing"),
                 "Name a root folder of that system with --target, or link it statically.");
    }
    const std::string& path = user.linkage->search_path;
    say(Status::kFinding, "missing-dependency", name,
        concat(needs, ", which is neither bundled nor on ", target_.name(),
               path.empty() ? "" : concat(", nor on its search path ", path)),
        concat("Install the package that has ", name,
               ", link it statically, or bundle it and load it first."));
  }

  // A headless JDK, or an image without java.desktop, lacks some of AWT's libraries.
  void check_that_jdk_has(const std::string& name, const Object& user) {
    if (!name.contains("awt")) return;
    const launcher::Jdk* const jdk = target_.jdk();
    std::error_code ignored;
    if (jdk == nullptr || std::filesystem::exists(jdk->lib / name, ignored)) return;
    say(Status::kFinding, "missing-dependency", name,
        concat(subject(user), " needs ", name, ", which the JDK in ", jdk->home.native(), " lacks"),
        "Run it on a JDK that is not headless, and that has the module java.desktop.");
  }

  // The names that it may pass to dlopen, unless one of them is there: they are often alternatives.
  std::vector<std::string> absent_at_run_time() {
    const Object& object = objects_.front();
    const Folders own = own_folders(object);
    std::vector<std::string> names;
    for (const std::string& name : library_.file->library.may_open) {
      if (by_name_.contains(name) || is_library_of_jdk(name) || target_.is_part_of_libc(name)) {
        continue;
      }
      if (given_.find(name, library_) != nullptr ||
          target_.find(name, processor_, {}, own) != nullptr) {
        return {};
      }
      names.push_back(name);
    }
    return names;
  }

  void doubt_on_load(const std::vector<std::string>& absent) {
    say(Status::kUnknown, "run-time-dependency", absent[0],
        concat("as it loads, it may open ", listed(absent),
               target_.has_files() ? ", which is neither bundled nor on "
                                   : ", of which nothing is known on ",
               target_.name()),
        concat("Install the package that has ", absent[0],
               ", or run the audit with --load to see if it loads without."));
  }

  void check_versions(const Object& object) {
    if (object.linkage == nullptr || target_.has_musl() || is_stand_in(object)) return;
    std::map<std::string, std::string> newest_lacking;  // by library
    for (const auto& [library, version] : object.linkage->version_needs) {
      if (!lacks(library, version)) continue;
      std::string& newest = newest_lacking[library];
      if (newest.empty() || numbers_of_version(version) > numbers_of_version(newest)) {
        newest = version;
      }
    }
    for (const auto& [library, version] : newest_lacking) {
      std::vector<std::string> users;
      for (const Linkage::Import& import : object.linkage->imports) {
        if (import.version == version) users.push_back(import.name);
      }
      const bool is_glibc = version.starts_with("GLIBC_");
      say(Status::kFinding, "missing-version", version,
          concat(subject(object), " needs version ", version, " of ", library,
                 users.empty() ? "" : concat(", for ", listed(users)), ", and ", target_.name(),
                 is_glibc ? concat(" has glibc ", dotted(target_.glibc())) : " has an older one"),
          is_glibc ? "Build it on a system with the oldest glibc that it is to run on."
                   : concat("Build it against an older ", library, ", or link that statically."));
    }
  }

  [[nodiscard]] bool lacks(const std::string& library, const std::string& version) const {
    if (!target_.has_files() && target_.is_part_of_libc(library)) {
      return numbers_of_version(version) > target_.glibc();
    }
    const auto found = by_name_.find(library);
    const Linkage* const has = found != by_name_.end() ? found->second->linkage : nullptr;
    return has != nullptr && !has->versions.empty() && !has->versions.contains(version);
  }

  void check_symbols() {
    std::vector<const Linkage::Import*> undefined;
    for (const Object& object : objects_) {
      if (object.given == nullptr) continue;
      for (const Linkage::Import& import : object.linkage->imports) {
        if (!is_defined(import)) undefined.push_back(&import);
      }
    }
    if (undefined.empty()) return;
    if (target_.has_musl() && !target_.has_files()) return guess_at_musl(undefined);
    if (!add_what_every_jvm_has()) return;
    std::erase_if(undefined, [this](const auto* import) { return is_defined(*import); });
    if (!undefined.empty()) report(undefined);
  }

  [[nodiscard]] bool is_defined(const Linkage::Import& import) const {
    // check_versions has judged those.
    if (!target_.has_files() && !target_.has_musl() && import.version.starts_with("GLIBC_")) {
      return true;
    }
    return is_symbol_of_jdk(import.name) ||
           std::ranges::any_of(objects_, [&](const Object& object) {
             return object.linkage != nullptr &&
                    object.linkage->defines(import, !target_.has_musl());
           });
  }

  // A library may use these without asking for them. False if we cannot look into the C library.
  bool add_what_every_jvm_has() {
    jvm_.needed = {"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1"};
    if (const launcher::Jdk* const jdk = target_.jdk()) {
      for (const auto& file : {jdk->lib / "server/libjvm.so", jdk->libjli()}) {
        const Target::Folder folder{file.parent_path(), true};
        if (const auto* const found = target_.read(folder, file.filename(), processor_)) {
          add({file.filename(), &found->linkage, folder});
        }
      }
    }
    add({"the JVM", &jvm_});
    add_all_needed();
    verdicts_.clear();  // What the JVM lacks is no fault of this library's.
    return by_name_.at("libc.so.6")->linkage != nullptr;
  }

  void report(const std::vector<const Linkage::Import*>& undefined) {
    std::vector<std::string> names;
    names.reserve(undefined.size());
    for (const auto* const import : undefined) names.push_back(import->name);
    if (is_glibcs_on_musl()) return wrong_libc(listed(names));

    const bool is_lazy =
        std::ranges::all_of(undefined, [](const auto* one) { return one->is_lazy; });
    const std::string cause = concat("no library that it needs defines ", listed(names));
    if (is_lazy && library_.file->library.opens_libraries) {
      return say(Status::kUnknown, "run-time-symbol", names[0],
                 concat(cause, ", but it may open one that does before the first call"),
                 "Call it in a test.");
    }
    say(Status::kFinding, is_lazy ? "undefined-function" : "undefined-symbol", names[0],
        concat(cause, is_lazy ? ", so the first call ends the process" : ", so it will not load"),
        "Link it with the library that has them. The linker's -z defs finds such symbols.");
  }

  void guess_at_musl(const std::vector<const Linkage::Import*>& from_libc) {
    if (!is_glibcs_on_musl()) return;
    std::vector<std::string> names;
    for (const auto* const import : from_libc) {
      if (is_only_in_glibc(import->name)) names.push_back(import->name);
    }
    if (!names.empty()) return wrong_libc(listed(names));
    say(Status::kUnknown, "other-libc", "",
        "it is built for glibc, and loads under musl only if that has all of its symbols",
        "Name a root folder of that system with --target, or bundle a build for musl.");
  }

  void check_static_tls() {
    std::uint64_t size = 0;
    for (const Object& object : objects_) {
      if (object.linkage != nullptr && !target_.is_part_of_libc(object.name)) {
        size += object.linkage->static_tls;
      }
    }
    if (size <= (target_.has_musl() ? 0 : kSpareStaticTls)) return;
    say(Status::kFinding, "static-tls", "",
        concat("with what it needs, it takes ", size,
               " bytes of static thread-local storage, of which ",
               target_.has_musl() ? "musl has none" : "glibc has under 2 KB",
               " for a library that Java loads"),
        "Build it without -ftls-model=initial-exec and the attribute of that name, or preload it.");
  }

  void check_stack() {
    if (target_.glibc() < std::vector<std::int64_t>{2, 41}) return;
    for (const Object& object : objects_) {
      if (object.given == nullptr || !object.linkage->needs_executable_stack) continue;
      say(Status::kFinding, "executable-stack", "",
          concat(subject(object),
                 " asks for an executable stack, which glibc refuses from 2.41 on"),
          "Link it with -z noexecstack.");
    }
  }

  [[nodiscard]] bool is_glibcs_on_musl() const {
    return target_.has_musl() && library_.system == kLinux && library_.uses_libc;
  }

  [[nodiscard]] bool is_stand_in(const Object& object) const {
    return !target_.has_files() && target_.is_part_of_libc(object.name);
  }

  [[nodiscard]] std::string subject(const Object& object) const {
    return &object == &objects_.front() ? "it" : concat("it brings in ", object.name, ", which");
  }

  void wrong_libc(const std::string& lacking) {
    say(Status::kFinding, "wrong-libc", "",
        concat("it is built for glibc, and needs ", lacking, ", which musl lacks"),
        "Bundle a build for musl too.");
  }

  void say(Status status, std::string_view kind, std::string symbol, std::string cause,
           std::string fix) {
    verdicts_.push_back(
        {status, kind, library_.file->name, std::move(symbol), std::move(cause), std::move(fix)});
  }

  const PlacedLibrary& library_;
  Processor processor_;
  const GivenLibraries& given_;
  Target& target_;
  Linkage jvm_;
  std::deque<Object> objects_;
  std::size_t expanded_ = 0;
  std::map<std::string, const Object*> by_name_;
  std::vector<Verdict> verdicts_;
};

}  // namespace

bool is_library_of_jdk(std::string_view name) {
  constexpr std::string_view kNames =
      "libjvm.so libjava.so libjli.so libjawt.so libawt.so libawt_xawt.so libnet.so libnio.so "
      "libverify.so libzip.so libjsig.so";
  return std::ranges::contains(split(kNames, ' '), name);
}

std::vector<Verdict> try_loading(const PlacedLibrary& library, const GivenLibraries& given,
                                 Target& target) {
  if (library.system == kLinuxWithMusl && library.uses_libc && !target.has_musl()) {
    return {{Status::kFinding, "wrong-libc", library.file->name, "",
             concat("it is built for musl, and ", target.name(), " has glibc"),
             "Build it on a system with glibc, or move it to a place for musl."}};
  }
  return Load(library, given, target).run();
}

}  // namespace hotprims::audit
