#include "tools/audit/target.hpp"

#include <algorithm>
#include <deque>

#include "launcher/jdk/choice.hpp"
#include "prims/os/environment.hpp"
#include "prims/os/file.hpp"
#include "tools/audit/elf_file.hpp"
#include "tools/classes/file.hpp"

namespace hotprims::audit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestSetting = std::size_t{64} << 20U;

std::string text_of(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return "";
  const auto text = os::read_file(file, kLargestSetting);
  return text ? text.value() : "";
}

std::optional<Processor> processor_of(const fs::path& file) {
  const auto header = classes::File(file).read(0, sizeof(Elf32_Ehdr));
  if (!header || !classfile::as_text(header.value()).starts_with(ELFMAG)) return std::nullopt;
  const classfile::Bytes& bytes = header.value();
  const bool is_big_endian = bytes[EI_DATA] == ELFDATA2MSB;
  const std::size_t at = offsetof(Elf32_Ehdr, e_machine);
  const int machine =
      bytes[at + (is_big_endian ? 0 : 1)] * 256 + bytes[at + (is_big_endian ? 1 : 0)];
  return Processor{static_cast<std::uint16_t>(machine), bytes[EI_CLASS] == ELFCLASS64,
                   is_big_endian};
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code failure;
  for (fs::directory_iterator next(folder, failure), end; !failure && next != end;
       next.increment(failure)) {
    names.push_back(next->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

std::vector<Target::Folder> folders_in(std::string list) {
  std::ranges::replace(list, '\n', ':');
  std::vector<Target::Folder> folders;
  for (const std::string_view folder : split(list, ':')) {
    if (folder.empty()) continue;
    std::error_code ignored;
    folders.push_back({fs::absolute(folder, ignored)});
  }
  return folders;
}

}  // namespace

std::vector<std::int64_t> numbers_of_version(std::string_view name) {
  if (name == "GLIBC_ABI_DT_RELR") return {2, 36};
  std::vector<std::int64_t> numbers;
  for (const std::string_view part : split(name.substr(name.find_last_of("_-") + 1), '.')) {
    const auto number = parse_integer(part);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

Result<Target> Target::named(const std::string& name) {
  Target target;
  target.is_this_machine_ = name.empty();
  target.name_ = name.empty() ? "this machine" : name;

  std::string_view system = name;
  const PathClaim ending = read_path(system.substr(system.rfind('-') + 1));
  if (!ending.acceptable.empty()) system = system.substr(0, system.rfind('-'));
  const auto version = numbers_of_version(system);
  if (system == "musl" || (system.starts_with("glibc-") && version.size() > 1)) {
    target.processor_ = processor_of("/proc/self/exe");
    BOOST_OUTCOME_TRYV(target.look_into_root());
    if (!ending.acceptable.empty()) target.processor_ = ending.acceptable.front();
    target.has_files_ = false;
    target.has_musl_ = system == "musl";
    target.glibc_ = version;
    return target;
  }

  std::error_code failure;
  if (!name.empty()) target.root_ = fs::absolute(name, failure);
  if (!fs::is_directory(target.root_, failure)) {
    return error("the target '", name, "' is none of glibc-VERSION, musl, and a root folder");
  }
  if (name.empty()) {
    target.processor_ = processor_of("/proc/self/exe");
    target.from_variable_ = folders_in(std::string(os::variable("LD_LIBRARY_PATH").value_or("")));
  }
  BOOST_OUTCOME_TRYV(target.look_into_root());
  return target;
}

void Target::note_folders() {
  // All that we need of the cache is its paths, which end in the names that it is searched by.
  const std::string cache = text_of(within_root("/etc/ld.so.cache"));
  for (const std::string_view text : split(cache, '\0')) {
    if (text.starts_with('/')) {
      in_cache_.emplace(fs::path(text).filename(), Folder{fs::path(text).parent_path()});
    }
  }
  for (const char* const lib : {"/lib", "/usr/lib"}) {
    for (const std::string& name : names_in(within_root(lib))) {
      if (name.contains("-linux-gnu")) usual_.push_back({fs::path(lib) / name});
      if (name.starts_with("ld-musl-") && name.ends_with(".so.1")) musl_ = fs::path(lib) / name;
    }
  }
  for (const char* const lib : {"/lib64", "/usr/lib64", "/lib", "/usr/lib"}) {
    usual_.push_back({lib});
  }
}

// A system with glibc may have musl too, for a few programs. Its JDK is then glibc's.
Result<void> Target::look_into_root() {
  note_folders();
  // The root's own processor is that of its shell, where it has libraries for several.
  if (!processor_) processor_ = processor_of(within_root("/bin/sh"));
  for (const Folder& folder : usual_) {
    if (!processor_) processor_ = processor_of(within_root(folder.path / "libc.so.6"));
  }
  const Installed* const libc = processor_ ? find("libc.so.6", *processor_, {}, {}) : nullptr;
  if (libc != nullptr && !libc->linkage.versions.empty()) {
    for (const std::string& version : libc->linkage.versions) {
      glibc_ = std::max(glibc_, numbers_of_version(version));
    }
    return success();
  }

  processor_ = musl_.empty() ? std::nullopt : processor_of(within_root(musl_));
  if (!processor_) {
    return error(root_.native(), " is no root folder: it has neither glibc nor musl");
  }
  has_musl_ = true;
  in_cache_.clear();
  const std::string list = text_of(within_root("/etc" / musl_.stem().replace_extension(".path")));
  usual_ = folders_in(list.empty() ? "/lib:/usr/local/lib:/usr/lib" : list);
  return success();
}

// A link that starts with a slash starts from the target's root, and not from ours.
fs::path Target::within_root(const fs::path& path) const {
  constexpr int kMostLinks = 40;
  fs::path done;
  std::deque<fs::path> rest(path.begin(), path.end());
  for (int links = 0; !rest.empty() && links <= kMostLinks;) {
    const fs::path part = std::move(rest.front());
    rest.pop_front();
    if (part == "/" || part == "..") {
      done = part == "/" ? fs::path() : done.parent_path();
    } else if (!part.empty() && part != ".") {
      std::error_code no_link;
      const fs::path link = fs::read_symlink(root_ / done / part, no_link);
      if (no_link) done /= part;
      links += no_link ? 0 : 1;
      rest.insert(rest.begin(), link.begin(), link.end());
    }
  }
  return rest.empty() ? root_ / done : fs::path();
}

const launcher::Jdk* Target::jdk() {
  if (!is_this_machine_) return nullptr;
  if (!jdk_) jdk_.emplace(launcher::find_jdk());
  return jdk_->has_value() ? &jdk_->value() : nullptr;
}

bool Target::is_part_of_libc(std::string_view library) const {
  const std::string_view stem = library.substr(0, library.find('.'));
  const auto is_among = [stem](std::string_view list) {
    return std::ranges::contains(split(list, ' '), stem);
  };
  // musl's loader takes these names for itself, whatever their endings.
  if (is_among("libc libm libdl libpthread librt libutil")) return true;
  if (has_musl_) return is_among("libxnet") || stem.starts_with("ld-musl-");
  return is_among("libresolv libanl libmvec ld64 ld") || stem.starts_with("ld-linux");
}

const Target::Installed* Target::find(const std::string& library, Processor processor,
                                      const std::vector<Folder>& first,
                                      const std::vector<Folder>& later) {
  if (has_musl_ && is_part_of_libc(library)) {
    return has_files() ? read({musl_.parent_path()}, musl_.filename(), processor) : nullptr;
  }
  const bool is_known = has_files() || is_part_of_libc(library);
  if (library.contains("/")) return is_known ? read({"/"}, library, processor) : nullptr;

  std::vector<Folder> folders = first;
  folders.insert(folders.end(), from_variable_.begin(), from_variable_.end());
  folders.insert(folders.end(), later.begin(), later.end());
  for (auto [entry, end] = in_cache_.equal_range(library); entry != end; ++entry) {
    folders.push_back(entry->second);
  }
  folders.insert(folders.end(), usual_.begin(), usual_.end());
  for (const Folder& folder : folders) {
    if (!is_known && !folder.is_here) continue;
    if (const Installed* const found = read(folder, library, processor)) return found;
  }
  return nullptr;
}

const Target::Installed* Target::read(const Folder& folder, const fs::path& file,
                                      Processor processor) {
  const fs::path path = folder.is_here ? folder.path / file : within_root(folder.path / file);
  const auto [entry, is_new] = files_.try_emplace(path);
  if (is_new) {
    const classes::File opened(path);
    auto bytes = opened.read(0, opened.size());
    const auto elf = bytes ? ElfFile::open(bytes.value()) : bytes.error();
    if (auto linkage = elf ? elf.value().linkage() : elf.error()) {
      entry->second = {folder, elf.value().processor(), std::move(linkage).value()};
    }
  }
  return entry->second && entry->second->processor == processor ? &*entry->second : nullptr;
}

}  // namespace hotprims::audit
