#include "tools/audit/load.hpp"

#include <link.h>

#include <algorithm>

#include "tools/audit/on_load.hpp"
#include "tools/audit/platform.hpp"
#include "launcher/jdk/child.hpp"
#include "launcher/jdk/choice.hpp"

// The linker's name for this program's own ELF header.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const ElfW(Ehdr) __ehdr_start;

namespace hotprims::audit {
namespace {

bool can_run_here(const PlacedLibrary& library) {
  const Processor ours{__ehdr_start.e_machine, __ehdr_start.e_ident[EI_CLASS] == ELFCLASS64,
                       __ehdr_start.e_ident[EI_DATA] == ELFDATA2MSB};
  return library.file->library.processor == ours && !library.is_misplaced() &&
         (library.claim.system.empty() || library.claim.system == "linux");
}

// Adds the platform's libraries that `file` needs, and then `file`.
// NOLINTNEXTLINE(misc-no-recursion): each library is entered once
void add_in_order(const LibraryFile& file, const Platform& platform,
                  std::set<const LibraryFile*>& entered, std::vector<std::string>& paths) {
  if (!entered.insert(&file).second) return;
  for (const PlacedLibrary& other : platform.libraries) {
    const auto& needed = file.library.needed;
    if (std::find(needed.begin(), needed.end(), other.file->file_name()) != needed.end()) {
      add_in_order(*other.file, platform, entered, paths);
    }
  }
  paths.push_back(file.on_disk);
}

LoadPlan plan_load(launcher::Jdk jdk, const LibraryFile& file, const Platform& platform,
                   const Inputs& inputs, const std::filesystem::path& scratch) {
  std::string class_path;
  for (const std::string& entry : inputs.class_path) class_path += concat(":", entry);
  std::string library_path = file.on_disk.parent_path();
  for (const PlacedLibrary& other : platform.libraries) {
    library_path += concat(":", other.file->on_disk.parent_path().native());
  }
  LoadPlan plan{
      std::move(jdk),
      {concat("-Djava.class.path=", class_path.substr(1)),
       concat("-Djava.library.path=", library_path), concat("-Djava.io.tmpdir=", scratch.native()),
       concat("-XX:ErrorFile=", scratch.native(), "/crash.log"), "-XX:-UsePerfData",
       "-XX:TieredStopAtLevel=1"},
      {}};
  std::set<const LibraryFile*> entered;
  add_in_order(file, platform, entered, plan.libraries);
  return plan;
}

std::string last_words(const launcher::ChildOutcome& child) {
  const std::string_view text = trim(child.err);
  return text.empty() ? "" : concat(", after printing: ", text.substr(text.rfind('\n') + 1, 300));
}

// The VM says of a crash "#  SIGSEGV (0xb) at pc=...", and later "# C  [libz.so+0x1139]  init+0x9".
std::string describe_death(const launcher::ChildOutcome& child) {
  if (child.end == launcher::ChildOutcome::End::kTimedOut) {
    return "JNI_OnLoad did not return within --load-timeout";
  }
  std::string crash;
  std::string_view before;
  for (const std::string_view line : split(child.err, '\n')) {
    if (line.starts_with("#  SIG")) crash = line.substr(3, line.find(' ', 3) - 3);
    if (before == "# Problematic frame:" && line.find('[') != std::string_view::npos) {
      crash += concat(" in ", line.substr(line.find('[')));
    }
    before = line;
  }
  if (!crash.empty()) return concat("JNI_OnLoad crashed: ", crash);
  return concat("JNI_OnLoad did not return: the process ", child.describe_end(), last_words(child));
}

Result<Loaded> read_records(const launcher::ChildOutcome& child) {
  Loaded loaded;
  bool has_started = false;
  bool has_ended = false;
  const std::vector<std::string_view> fields = split(child.out, '\0');
  for (std::size_t i = 0; i + kRecordFields < fields.size(); i += kRecordFields) {
    const std::string_view word = fields[i];
    const std::string first(fields[i + 1]);
    if (word == kStarted) {
      has_started = true;
    } else if (word == kAccepted || word == kRefused) {
      loaded.registrations.push_back(
          {first, {std::string(fields[i + 2]), std::string(fields[i + 3])}, word == kAccepted});
    } else {
      has_ended = true;
      loaded.trouble = first;
      if (word != kNotRun) {
        loaded.end = word == kReturned ? Loaded::End::kReturned : Loaded::End::kFailed;
      }
    }
  }
  if (!has_started) {
    return error("--load cannot start a VM: ",
                 has_ended ? loaded.trouble : concat("it ", child.describe_end()),
                 child.err.empty() ? "" : "\n", trim(child.err));
  }
  if (!has_ended) {
    loaded.end = Loaded::End::kFailed;
    loaded.trouble = describe_death(child);
  } else if (loaded.end == Loaded::End::kFailed) {
    loaded.trouble += last_words(child);
  }
  return loaded;
}

}  // namespace

Result<void> load_libraries(Inputs& inputs, const std::filesystem::path& scratch,
                            std::chrono::seconds timeout) {
  for (const Platform& platform : group_by_platform(inputs.libraries)) {
    // A JDK's own libraries work only within that JDK, which has run them already.
    if (std::any_of(platform.libraries.begin(), platform.libraries.end(),
                    [](const PlacedLibrary& library) { return library.file->library.is_vm; })) {
      continue;
    }
    for (const PlacedLibrary& library : platform.libraries) {
      LibraryFile& file =
          inputs.libraries[static_cast<std::size_t>(library.file - inputs.libraries.data())];
      if (file.loaded || !file.library.has_on_load || !can_run_here(library)) continue;
      const LoadPlan plan =
          plan_load(BOOST_OUTCOME_TRYX(launcher::find_jdk()), file, platform, inputs, scratch);
      const auto run = [&plan] {
        run_on_load(plan);
        return 0;
      };
      const auto child = BOOST_OUTCOME_TRYX(launcher::run_forked(run, timeout));
      file.loaded = BOOST_OUTCOME_TRYX(read_records(child));
    }
  }
  return success();
}

}  // namespace hotprims::audit
