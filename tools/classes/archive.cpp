#include "tools/classes/archive.hpp"

#include <libdeflate.h>
#include <strings.h>
#include <zip.h>

#include <cstring>
#include <mutex>
#include <set>

#include "tools/classes/file.hpp"
#include "tools/classes/inflate.hpp"
#include "tools/classes/manifest.hpp"

namespace hotprims::classes {
namespace {

constexpr std::string_view kVersions = "META-INF/versions/";
constexpr std::string_view kJmodClasses = "classes/";
constexpr std::string_view kJmodMagic{"JM\1\0", 4};
constexpr std::string_view kEntryMagic = "PK\3\4";
constexpr std::uint64_t kLongestPrefix = std::uint64_t{1} << 20U;

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

// Gives libzip the data from an offset on.
using Window = std::function<zip_source_t*(std::uint64_t start, zip_error_t* failure)>;

Result<Zip> open_zip(const Window& window, std::uint64_t start) {
  zip_error_t failure;
  zip_error_init(&failure);
  zip_source_t* const data = window(start, &failure);
  Zip zip(data == nullptr ? nullptr : zip_open_from_source(data, ZIP_RDONLY, &failure),
          zip_discard);
  if (zip) return zip;
  zip_source_free(data);
  const Error why =
      zip_error_code_zip(&failure) == ZIP_ER_NOZIP
          ? error("it has no zip directory at its end: it is cut short, or no archive")
          : error(zip_error_strerror(&failure));
  zip_error_fini(&failure);
  return why;
}

// After a prefix, some tools count offsets from the start of the file, and others from the first
// entry. Java takes both, and libzip only the former.
Result<Zip> open_zip(const Window& window, std::string_view head) {
  constexpr int kMostTries = 8;
  if (head.empty()) return error("it is empty");
  if (head.starts_with(kJmodMagic)) return open_zip(window, kJmodMagic.size());
  auto zip = open_zip(window, std::uint64_t{0});
  std::size_t start =
      head.starts_with(kEntryMagic) ? std::string_view::npos : head.find(kEntryMagic);
  for (int tries = 0; !zip && start != std::string_view::npos && tries < kMostTries; ++tries) {
    if (auto shifted = open_zip(window, start)) return shifted;
    start = head.find(kEntryMagic, start + 1);
  }
  return zip;
}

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

template <typename Number>
Number little_endian(const std::uint8_t* bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = sizeof(Number); i-- > 0;) value = value << 8U | bytes[i];
  return static_cast<Number>(value);
}

class Archive final : public Source {
 public:
  Archive(std::string name, Bytes held, Zip zip, bool is_jmod, std::uint64_t size)
      : Source(Kind::kArchive, std::move(name)),
        held_(std::move(held)),
        zip_(std::move(zip)),
        is_jmod_(is_jmod),
        size_(size) {}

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
    for (std::uint64_t index = 0; index < count_; ++index) {
      auto entry = at_index(index);
      if (entry) visit(has_versions ? with_version(*std::move(entry)) : *std::move(entry));
    }
  }

  // An extra field has the time in UTC. The usual one is local, and libzip has converted it.
  std::time_t modified(const Entry& entry) const override {
    constexpr std::uint16_t kUnixTime = 0x5455;
    constexpr std::uint16_t kWindowsTime = 0x000A;
    constexpr std::int64_t kSecondsFrom1601 = 11'644'473'600;
    const std::scoped_lock lock(mutex_);
    std::uint16_t size = 0;
    const auto field = [&](std::uint16_t id) {
      return zip_file_extra_field_get_by_id(zip_.get(), entry.place, id, 0, &size, ZIP_FL_CENTRAL);
    };
    if (const auto* data = field(kUnixTime); data != nullptr && size >= 5 && (data[0] & 1U) != 0) {
      return little_endian<std::int32_t>(data + 1);
    }
    if (const auto* data = field(kWindowsTime); data != nullptr && size >= 32) {
      return little_endian<std::int64_t>(data + 8) / 10'000'000 - kSecondsFrom1601;
    }
    zip_stat_t status{};
    zip_stat_index(zip_.get(), entry.place, 0, &status);
    return status.mtime;
  }

 private:
  // libzip serves one thread at a time, so it hands over the bytes as they are stored.
  Result<Bytes> read(const Entry& entry) const override {
    zip_stat_t status{};
    Bytes bytes = BOOST_OUTCOME_TRYX(read_stored(entry.place, status));
    if (status.comp_method == ZIP_CM_DEFLATE) {
      bytes = BOOST_OUTCOME_TRYX(inflate(bytes, entry.size, Wrapper::kNone));
    }
    if (bytes.size() != entry.size ||
        libdeflate_crc32(0, bytes.data(), bytes.size()) != status.crc) {
      return error("its checksum is wrong");
    }
    return bytes;
  }

  Result<Bytes> read_stored(std::uint64_t index, zip_stat_t& status) const {
    const std::scoped_lock lock(mutex_);
    zip_stat_index(zip_.get(), index, 0, &status);
    if (status.comp_method != ZIP_CM_STORE && status.comp_method != ZIP_CM_DEFLATE) {
      return error("Java cannot read its compression method, ", status.comp_method);
    }
    if (status.comp_size > size_) return error("its stated size is impossible");
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(zip_.get(), index, ZIP_FL_COMPRESSED), zip_fclose);
    if (!file) return error(zip_strerror(zip_.get()));
    Bytes bytes(status.comp_size);
    const zip_int64_t got = bytes.empty() ? 0 : zip_fread(file.get(), bytes.data(), bytes.size());
    if (got < 0) return error(zip_file_strerror(file.get()));
    if (static_cast<std::size_t>(got) != bytes.size()) return error("it is cut short");
    return bytes;
  }

  std::optional<Entry> at_path(const std::string& path) const {
    std::unique_lock lock(mutex_);
    const zip_int64_t index = zip_name_locate(zip_.get(), path.c_str(), 0);
    lock.unlock();
    return index < 0 ? std::nullopt : at_index(static_cast<std::uint64_t>(index));
  }

  // Empty for a folder.
  std::optional<Entry> at_index(std::uint64_t index) const {
    const std::scoped_lock lock(mutex_);
    zip_stat_t status{};
    if (zip_stat_index(zip_.get(), index, 0, &status) != 0) return std::nullopt;
    const std::string_view path = status.name;
    if (path.empty() || path.ends_with('/')) return std::nullopt;
    return Entry{.source = shared_from_this(),
                 .path = std::string(path),
                 .name_start = is_jmod_ && path.starts_with(kJmodClasses) ? kJmodClasses.size() : 0,
                 .size = status.size,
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
      const std::scoped_lock lock(mutex_);
      for (std::uint64_t index = 0; index < count_; ++index) {
        const char* const path = zip_get_name(zip_.get(), index, 0);
        if (path != nullptr) versions_.insert(version_in(path));
      }
      versions_.erase(0);
    });
    return versions_;
  }

  Bytes held_;  // of an archive in memory
  Zip zip_;
  bool is_jmod_;
  std::uint64_t size_;
  std::uint64_t count_ = static_cast<std::uint64_t>(zip_get_num_entries(zip_.get(), 0));
  mutable std::mutex mutex_;
  mutable std::once_flag versions_found_;
  mutable std::set<int, std::greater<>> versions_;
};

Result<SourcePtr> open_archive(const std::string& name, const Window& window, std::string_view head,
                               std::uint64_t size, Bytes&& held) {
  auto zip = open_zip(window, head);
  if (!zip) return error(name, ": ", zip.error().message);
  const bool is_jmod = head.starts_with(kJmodMagic);
  return SourcePtr(
      std::make_shared<Archive>(name, std::move(held), std::move(zip).value(), is_jmod, size));
}

}  // namespace

Result<SourcePtr> open_archive(const std::string& path) {
  const File file(path);
  auto head = file.read(0, std::min<std::uint64_t>(file.size(), kEntryMagic.size()));
  if (head && classfile::as_text(head.value()) != kEntryMagic) {
    head = file.read(0, std::min(file.size(), kLongestPrefix));
  }
  if (!head) return error(path, ": ", head.error().message);
  const auto window = [&](std::uint64_t start, zip_error_t* failure) {
    return zip_source_file_create(path.c_str(), start,
                                  static_cast<zip_int64_t>(file.size() - start), failure);
  };
  return open_archive(path, window, classfile::as_text(head.value()), file.size(), {});
}

Result<SourcePtr> open_archive(const std::string& display_name, Bytes bytes) {
  const std::string_view all = classfile::as_text(bytes);
  const auto window = [all](std::uint64_t start, zip_error_t* failure) {
    return zip_source_buffer_create(all.data() + start, all.size() - start, 0, failure);
  };
  return open_archive(display_name, window, all.substr(0, kLongestPrefix), all.size(),
                      std::move(bytes));
}

}  // namespace hotprims::classes
