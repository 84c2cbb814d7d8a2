#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tools/classfile/bytes.hpp"

namespace hotprims::classes {

// A zip file as java.util.zip.ZipFile reads it: by its directory alone, after any prefix, with
// names as plain bytes, no look at checksums, and the last of two entries of one name. libzip
// refuses some of those files, and takes the other entry. Any thread may use it.
class Zip {
 public:
  using Read = std::function<Result<classfile::Bytes>(std::uint64_t offset, std::uint64_t count)>;

  struct Item {
    std::string_view name;
    std::uint64_t size;
    std::uint64_t packed_size;
    std::uint64_t offset;
    classfile::ByteView header;  // in the directory, with its name and extra fields
  };

  static Result<Zip> open(Read read, std::uint64_t size);

  Zip(Zip&&) = default;

  // In the directory's order, without folders and without those that a namesake hides.
  [[nodiscard]] std::span<const Item> items() const { return items_; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

  [[nodiscard]] Result<classfile::Bytes> read(const Item& item) const;
  static std::time_t modified(const Item& item);

 private:
  Zip(Read read, std::uint64_t size) : read_(std::move(read)), size_(size) {}

  Result<void> read_directory();
  Result<std::vector<Item>> list_directory(std::uint64_t prefix) const;

  Read read_;
  std::uint64_t size_;
  classfile::Bytes directory_;
  std::vector<Item> items_;
  std::unordered_map<std::string_view, std::size_t> places_;
};

}  // namespace hotprims::classes
