#include "tools/classes/zip.hpp"

#include <algorithm>

#include "tools/classes/inflate.hpp"

namespace hotprims::classes {
namespace {

using classfile::as_text;
using classfile::Bytes;
using classfile::ByteView;

struct Record {
  std::string_view magic;
  std::size_t size;  // before its parts of any length
};

constexpr Record kLocalHeader{"PK\3\4", 30};
constexpr Record kHeader{"PK\1\2", 46};
constexpr Record kEnd{"PK\5\6", 22};
constexpr Record kEnd64{"PK\6\6", 56};
constexpr Record kLocator64{"PK\6\7", 20};

constexpr std::uint64_t kSee64 = 0xFFFF'FFFF;
constexpr std::uint64_t kStored = 0;
constexpr std::uint64_t kDeflated = 8;

// Little-endian. What lies past the end is zero.
std::uint64_t number(ByteView bytes, std::size_t offset, std::size_t size) {
  std::uint64_t value = 0;
  if (offset + size > bytes.size()) return value;
  while (size-- > 0) value = value << 8U | bytes[offset + size];
  return value;
}

bool starts(ByteView bytes, const Record& record) {
  return bytes.size() >= record.size && as_text(bytes).starts_with(record.magic);
}

ByteView extra_field(ByteView header, std::uint64_t id) {
  ByteView rest = header.subspan(kHeader.size + number(header, 28, 2));
  while (rest.size() >= 4 && number(rest, 2, 2) <= rest.size() - 4) {
    const ByteView field = rest.subspan(4, number(rest, 2, 2));
    if (number(rest, 0, 2) == id) return field;
    rest = rest.subspan(4 + field.size());
  }
  return {};
}

struct Directory {
  std::uint64_t end;
  std::uint64_t size;
  std::uint64_t stated_start;  // from the first entry, or from the start of the file

  [[nodiscard]] bool is_possible() const { return size <= end && stated_start <= end - size; }
  [[nodiscard]] std::uint64_t start() const { return end - size; }
  [[nodiscard]] std::uint64_t prefix() const { return start() - stated_start; }
};

bool has_at(const Zip::Read& read, std::uint64_t offset, const Record& record) {
  const auto bytes = read(offset, record.size);
  return bytes && starts(bytes.value(), record);
}

Directory widened(const Zip::Read& read, Directory directory) {
  if (directory.end < kLocator64.size + kEnd64.size) return directory;
  const auto locator = read(directory.end - kLocator64.size, kLocator64.size);
  if (!locator || !starts(locator.value(), kLocator64)) return directory;
  for (const std::uint64_t place :
       {number(locator.value(), 8, 8), directory.end - kLocator64.size - kEnd64.size}) {
    const auto end = read(place, kEnd64.size);
    if (end && starts(end.value(), kEnd64)) {
      return {place, number(end.value(), 40, 8), number(end.value(), 48, 8)};
    }
  }
  return directory;
}

// The end record has a comment after it, which may hold anything, and perhaps padding after that.
Result<Directory> find_directory(const Zip::Read& read, std::uint64_t size) {
  const std::uint64_t start = size - std::min<std::uint64_t>(size, kEnd.size + 0xFFFF);
  const Bytes tail = BOOST_OUTCOME_TRYX(read(start, size - start));
  for (std::size_t at = tail.size(); at-- > 0;) {
    const ByteView end = ByteView(tail).subspan(at);
    if (!starts(end, kEnd)) continue;
    const Directory found = widened(read, {start + at, number(end, 12, 4), number(end, 16, 4)});
    if (end.size() == kEnd.size + number(end, 20, 2)) {
      if (!found.is_possible()) return error("its zip directory is damaged");
      return found;
    }
    if (found.is_possible() && has_at(read, found.start(), kHeader) &&
        has_at(read, found.prefix(), kLocalHeader)) {
      return found;
    }
  }
  return error("it has no zip directory at its end: it is cut short, or no archive");
}

}  // namespace

Result<Zip> Zip::open(Read read, std::uint64_t size) {
  if (size == 0) return error("it is empty");
  Zip zip(std::move(read), size);
  BOOST_OUTCOME_TRYV(zip.read_directory());
  return zip;
}

Result<void> Zip::read_directory() {
  const Directory directory = BOOST_OUTCOME_TRYX(find_directory(read_, size_));
  directory_ = BOOST_OUTCOME_TRYX(read_(directory.start(), directory.size));
  const std::vector<Item> all = BOOST_OUTCOME_TRYX(list_directory(directory.prefix()));

  places_.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) places_[all[i].name] = i;
  std::uint64_t packed = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::size_t& place = places_[all[i].name];
    if (place != i) continue;
    place = items_.size();
    items_.push_back(all[i]);
    if (all[i].packed_size <= size_) packed += all[i].packed_size;
  }
  // Otherwise a small file could hold the same large data under thousands of names.
  if (packed / 4 > size_) return error("its entries overlap to over 4 times its size");
  return success();
}

// The stated number of entries is wrong in large files from some tools.
Result<std::vector<Zip::Item>> Zip::list_directory(std::uint64_t prefix) const {
  std::vector<Item> all;
  for (ByteView rest = directory_; !rest.empty();) {
    const std::size_t name_size = number(rest, 28, 2);
    const std::size_t size = kHeader.size + name_size + number(rest, 30, 2);
    const std::size_t with_comment = size + number(rest, 32, 2);
    if (!starts(rest, kHeader) || with_comment > rest.size()) {
      return error("its zip directory is damaged");
    }
    Item item{as_text(rest.subspan(kHeader.size, name_size)), number(rest, 24, 4),
              number(rest, 20, 4), number(rest, 42, 4), rest.first(size)};
    std::size_t next = 0;
    for (std::uint64_t* const field : {&item.size, &item.packed_size, &item.offset}) {
      if (*field == kSee64) *field = number(extra_field(item.header, 1), 8 * next++, 8);
    }
    item.offset += prefix;
    if (!item.name.empty() && !item.name.ends_with('/')) all.push_back(item);
    rest = rest.subspan(with_comment);
  }
  return all;
}

std::optional<std::size_t> Zip::find(std::string_view name) const {
  const auto found = places_.find(name);
  return found != places_.end() ? std::optional(found->second) : std::nullopt;
}

Result<Bytes> Zip::read(const Item& item) const {
  const std::uint64_t method = number(item.header, 10, 2);
  if (method != kStored && method != kDeflated) {
    return error("Java cannot read its compression method, ", method);
  }
  if (number(item.header, 8, 2) % 2 == 1) return error("it is encrypted");
  if (item.packed_size > size_ || (method == kStored && item.size != item.packed_size)) {
    return error("its stated size is impossible");
  }
  const auto local = read_(item.offset, kLocalHeader.size);
  if (!local || !starts(local.value(), kLocalHeader)) {
    return error("it is not where the zip directory says");
  }
  const std::uint64_t start =
      item.offset + kLocalHeader.size + number(local.value(), 26, 2) + number(local.value(), 28, 2);
  Bytes packed = BOOST_OUTCOME_TRYX(read_(start, item.packed_size));
  if (method == kStored) return packed;
  return inflate(packed, item.size, Wrapper::kNone);
}

// An extra field has the time in UTC. The usual one is local.
std::time_t Zip::modified(const Item& item) {
  constexpr std::uint64_t kUnixTime = 0x5455;
  constexpr std::uint64_t kWindowsTime = 0x000A;
  constexpr std::int64_t kSecondsFrom1601 = 11'644'473'600;
  if (const ByteView data = extra_field(item.header, kUnixTime);
      data.size() >= 5 && data[0] % 2 == 1) {
    return static_cast<std::int32_t>(number(data, 1, 4));
  }
  if (const ByteView data = extra_field(item.header, kWindowsTime); data.size() >= 32) {
    return static_cast<std::int64_t>(number(data, 8, 8)) / 10'000'000 - kSecondsFrom1601;
  }
  const auto bits = [dos = number(item.header, 12, 4)](unsigned first, unsigned count) {
    return static_cast<int>((dos >> first) % (1U << count));
  };
  std::tm local{};
  local.tm_sec = 2 * bits(0, 5);
  local.tm_min = bits(5, 6);
  local.tm_hour = bits(11, 5);
  local.tm_mday = bits(16, 5);
  local.tm_mon = bits(21, 4) - 1;
  local.tm_year = bits(25, 7) + 80;
  local.tm_isdst = -1;
  return std::mktime(&local);
}

}  // namespace hotprims::classes
