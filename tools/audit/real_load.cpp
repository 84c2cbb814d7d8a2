#include "tools/audit/real_load.hpp"

#include <set>

#include "launcher/jdk/child.hpp"
#include "launcher/jdk/choice.hpp"
#include "tools/audit/loader.hpp"
#include "tools/audit/loading.hpp"
#include "tools/audit/on_load.hpp"

namespace hotprims::audit {
namespace {

// Adds the libraries that `library` needs, of those that were given and the JDK's, and then itself.
// NOLINTNEXTLINE(misc-no-recursion): each library is entered once
void add_in_order(const PlacedLibrary& library, const GivenLibraries& given,
                  std::set<const PlacedLibrary*>& entered, LoadPlan& plan) {
  if (!entered.insert(&library).second) return;
  for (const std::string& name : library.file->library.linkage.needed) {
    std::error_code ignored;
    if (const PlacedLibrary* const other = given.find(name, library)) {
      add_in_order(*other, given, entered, plan);
    } else if (is_library_of_jdk(name) && exists(plan.jdk.lib / name, ignored)) {
      plan.libraries.push_back(plan.jdk.lib / name);  // java has that folder on its search path.
    }
  }
  plan.libraries.push_back(library.file->on_disk);
}

LoadPlan plan_load(launcher::Jdk jdk, const PlacedLibrary& library, const GivenLibraries& given,
                   const Inputs& inputs, const std::filesystem::path& scratch) {
  std::string class_path;
  for (const std::string& entry : inputs.class_path) class_path += concat(":", entry);
  std::string library_path = library.file->on_disk.parent_path();
  for (const PlacedLibrary& other : given.all()) {
    if (other.system != library.system ||
        other.file->library.processor != library.file->library.processor) {
      continue;
    }
    library_path += concat(":", other.file->on_disk.parent_path().native());
  }
  LoadPlan plan{
      std::move(jdk),
      {concat("-Djava.class.path=", class_path.substr(1)),
       concat("-Djava.library.path=", library_path), concat("-Djava.io.tmpdir=", scratch.native()),
       concat("-XX:ErrorFile=", scratch.native(), "/crash.log"), "-XX:-UsePerfData",
       "-XX:TieredStopAtLevel=1"},
      {},
      library.file->library.has_on_load};
  std::set<const PlacedLibrary*> entered;
  add_in_order(library, given, entered, plan);
  return plan;
}

std::string last_words(const launcher::ChildOutcome& child) {
  const std::string_view text = trim(child.err);
  return text.empty() ? "" : concat(", after printing: ", text.substr(text.rfind('\n') + 1, 300));
}

// The VM says of a crash "#  SIGSEGV (0xb) at pc=...", and later "# C  [libz.so+0x1139]  init+0x9".
std::string describe_death(const launcher::ChildOutcome& child, std::string_view what) {
  if (child.end == launcher::ChildOutcome::End::kTimedOut) {
    return concat(what, " did not return within --load-timeout");
  }
  std::string crash;
  std::string_view before;
  for (const std::string_view line : split(child.err, '\n')) {
    if (line.starts_with("#  SIG")) crash = line.substr(3, line.find(' ', 3) - 3);
    if (before == "# Problematic frame:" && line.contains('[')) {
      crash += concat(" in ", line.substr(line.find('[')));
    }
    before = line;
  }
  if (!crash.empty()) return concat(what, " crashed: ", crash);
  return concat(what, " did not return: the process ", child.describe_end(), last_words(child));
}

Result<Loaded> read_records(const launcher::ChildOutcome& child) {
  Loaded loaded;
  bool has_started = false;
  bool is_loaded = false;
  bool has_ended = false;
  const std::vector<std::string_view> fields = split(child.out, '\0');
  for (std::size_t i = 0; i + kRecordFields < fields.size(); i += kRecordFields) {
    const std::string_view word = fields[i];
    const std::string first(fields[i + 1]);
    if (word == kStarted) {
      has_started = true;
    } else if (word == kLoaded) {
      is_loaded = true;
    } else if (word == kAccepted || word == kRefused) {
      loaded.registrations.push_back(
          {first, {std::string(fields[i + 2]), std::string(fields[i + 3])}, word == kAccepted});
    } else {
      has_ended = true;
      loaded.trouble = first;
      if (!is_loaded) {
        loaded.end = Loaded::End::kNotLoaded;
      } else if (word != kNotRun) {
        loaded.end = word == kReturned ? Loaded::End::kReturned : Loaded::End::kFailed;
      }
    }
  }
  if (!has_started) {
    return error("--load cannot start a VM: ",
                 has_ended ? loaded.trouble : concat("it ", child.describe_end()),
                 last_words(child));
  }
  if (!has_ended) {
    loaded.end = Loaded::End::kFailed;
    loaded.trouble =
        describe_death(child, is_loaded ? "JNI_OnLoad" : "an initialiser of the library");
  } else if (loaded.end == Loaded::End::kFailed) {
    loaded.trouble += last_words(child);
  }
  return loaded;
}

}  // namespace

Result<void> load_libraries(Inputs& inputs, const Target& this_machine,
                            const std::filesystem::path& scratch, std::chrono::seconds timeout) {
  const GivenLibraries given(inputs.libraries);
  for (const PlacedLibrary* const library : libraries_for(this_machine, given)) {
    const LoadPlan plan =
        plan_load(BOOST_OUTCOME_TRYX(launcher::find_jdk()), *library, given, inputs, scratch);
    const auto run = [&plan] {
      run_on_load(plan);
      return 0;
    };
    const auto child = BOOST_OUTCOME_TRYX(launcher::run_forked(run, timeout));
    const auto place = static_cast<std::size_t>(library->file - inputs.libraries.data());
    inputs.libraries[place].loaded = BOOST_OUTCOME_TRYX(read_records(child));
  }
  return success();
}

}  // namespace hotprims::audit
