#include "tools/classes/archive.hpp"

#include <strings.h>

#include <mutex>
#include <set>

#include "tools/classes/file.hpp"
#include "tools/classes/manifest.hpp"
#include "tools/classes/zip.hpp"

namespace hotprims::classes {
namespace {

constexpr std::string_view kVersions = "META-INF/versions/";
constexpr std::string_view kJmodClasses = "classes/";
constexpr std::string_view kJmodMagic{"JM\1\0", 4};

// The N of "META-INF/versions/N/...", or zero.
int version_in(std::string_view path) {
  constexpr int kFirst = 8;
  constexpr int kLast = 0xFFFF;
  if (!path.starts_with(kVersions)) return 0;
  path.remove_prefix(kVersions.size());
  const std::size_t slash = path.find('/');
  if (slash == std::string_view::npos || path.starts_with('0')) return 0;
  const std::int64_t version = parse_integer(path.substr(0, slash)).value_or(0);
  return version >= kFirst && version <= kLast ? static_cast<int>(version) : 0;
}

class Archive final : public Source {
 public:
  Archive(std::string name, Zip zip, bool is_jmod)
      : Source(Kind::kArchive, std::move(name)), zip_(std::move(zip)), is_jmod_(is_jmod) {}

  std::optional<Entry> find(std::string_view name, int release) const override {
    if (release > 0 && !name.starts_with("META-INF/")) {
      for (auto version = versions().lower_bound(release); version != versions().end(); ++version) {
        if (auto entry = at_path(concat(kVersions, *version, "/", name))) {
          return with_version(*std::move(entry));
        }
      }
    }
    return at_path(concat(is_jmod_ ? kJmodClasses : "", name));
  }

  void list(const Visitor& visit) const override {
    const bool has_versions = !versions().empty();
    for (std::size_t index = 0; index < zip_.items().size(); ++index) {
      visit(has_versions ? with_version(at_index(index)) : at_index(index));
    }
  }

  std::time_t modified(const Entry& entry) const override {
    return Zip::modified(zip_.items()[entry.place]);
  }

 private:
  Result<Bytes> read(const Entry& entry) const override {
    return zip_.read(zip_.items()[entry.place]);
  }

  std::optional<Entry> at_path(std::string_view path) const {
    const auto index = zip_.find(path);
    return index ? std::optional(at_index(*index)) : std::nullopt;
  }

  Entry at_index(std::size_t index) const {
    const Zip::Item& item = zip_.items()[index];
    const bool is_in_classes = is_jmod_ && item.name.starts_with(kJmodClasses);
    return {.source = shared_from_this(),
            .path = std::string(item.name),
            .name_start = is_in_classes ? kJmodClasses.size() : 0,
            .size = item.size,
            .place = index};
  }

  static Entry with_version(Entry entry) {
    entry.release = version_in(entry.path);
    if (entry.release != 0) entry.name_start = entry.path.find('/', kVersions.size()) + 1;
    return entry;
  }

  // Latest first. None unless the manifest says that the jar is multi-release.
  const std::set<int, std::greater<>>& versions() const {
    std::call_once(versions_found_, [this] {
      const auto answer = manifest_attribute(*this, "Multi-Release");
      if (!answer || strcasecmp(answer->c_str(), "true") != 0) return;
      for (const Zip::Item& item : zip_.items()) versions_.insert(version_in(item.name));
      versions_.erase(0);
    });
    return versions_;
  }

  Zip zip_;
  bool is_jmod_;
  mutable std::once_flag versions_found_;
  mutable std::set<int, std::greater<>> versions_;
};

Result<SourcePtr> open_archive(const std::string& name, Zip::Read read, std::uint64_t size) {
  const auto head = read(0, std::min<std::uint64_t>(size, kJmodMagic.size()));
  auto zip = head ? Zip::open(std::move(read), size) : head.error();
  if (!zip) return error(name, ": ", zip.error().message);
  const bool is_jmod = classfile::as_text(head.value()) == kJmodMagic;
  return SourcePtr(std::make_shared<Archive>(name, std::move(zip).value(), is_jmod));
}

}  // namespace

Result<SourcePtr> open_archive(const std::string& path) {
  const auto file = std::make_shared<const File>(path);
  const auto read = [file](std::uint64_t offset, std::uint64_t count) {
    return file->read(offset, count);
  };
  return open_archive(path, read, file->size());
}

Result<SourcePtr> open_archive(const std::string& display_name, Bytes bytes) {
  const auto all = std::make_shared<const Bytes>(std::move(bytes));
  const auto read = [all](std::uint64_t offset, std::uint64_t count) -> Result<Bytes> {
    if (offset > all->size() || count > all->size() - offset) return error("it is cut short");
    const auto part = classfile::ByteView(*all).subspan(offset, count);
    return Bytes(part.begin(), part.end());
  };
  return open_archive(display_name, read, all->size());
}

}  // namespace hotprims::classes
