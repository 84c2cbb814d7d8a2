#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "prims/base/result.hpp"

// Big-endian reading and writing, as class files have it.
namespace hotprims::classfile {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

// The form of every complaint about a class file. The caller adds the file's name.
template <typename... Parts>
Error error_at(std::size_t offset, const Parts&... cause) {
  return error("at offset ", offset, ": ", cause...);
}

// Reading past the end gives zeros and is remembered, so a parser checks once and not at each step.
class ByteReader {
 public:
  // `offset` is where `bytes` lie in their file.
  explicit ByteReader(ByteView bytes, std::size_t offset = 0)
      : rest_(bytes), end_(offset + bytes.size()) {}

  std::uint8_t u1() { return static_cast<std::uint8_t>(number<1>()); }
  std::uint16_t u2() { return static_cast<std::uint16_t>(number<2>()); }
  std::uint32_t u4() { return static_cast<std::uint32_t>(number<4>()); }
  std::uint64_t u8() { return number<8>(); }

  ByteView take(std::size_t count) {
    ran_out_ = ran_out_ || count > rest_.size();
    const ByteView bytes = rest_.first(ran_out_ ? 0 : count);
    rest_ = rest_.subspan(bytes.size());
    return bytes;
  }

  // Of the next byte or, once the bytes have run out, of the item that did not fit.
  [[nodiscard]] std::size_t offset() const { return end_ - rest_.size(); }
  [[nodiscard]] std::size_t left() const { return rest_.size(); }
  [[nodiscard]] bool ran_out() const { return ran_out_; }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  // Fails unless exactly all the bytes of `what` have been read.
  [[nodiscard]] Result<void> finish(std::string_view what) const {
    if (ran_out_) return error_at(offset(), what, " is cut short");
    if (!at_end()) return error_at(offset(), what, " has extra bytes at its end");
    return success();
  }

 private:
  template <std::size_t kSize>
  std::uint64_t number() {
    std::uint64_t value = 0;
    const ByteView bytes = take(kSize);
    if (bytes.empty()) return 0;
    for (std::size_t i = 0; i < kSize; ++i) value = value << 8U | bytes[i];
    return value;
  }

  ByteView rest_;
  std::size_t end_;
  bool ran_out_ = false;
};

// `count` items. Memory grows with the bytes that are there, not with the count that is claimed.
template <typename Reader, typename ReadItem>
auto read_items(Reader& in, std::size_t count, ReadItem read_item) {
  constexpr std::size_t kMostReserved = 64;
  std::vector<decltype(read_item(in))> items;
  items.reserve(count < kMostReserved ? count : kMostReserved);
  while (items.size() < count && !in.ran_out()) items.push_back(read_item(in));
  return items;
}

// A count of two bytes, then that many items.
template <typename Reader, typename ReadItem>
auto read_list(Reader& in, ReadItem read_item) {
  const std::size_t count = in.u2();
  return read_items(in, count, read_item);
}

class ByteWriter {
 public:
  ByteWriter& u1(std::uint64_t value) { return number(value, 1); }
  ByteWriter& u2(std::uint64_t value) { return number(value, 2); }
  ByteWriter& u4(std::uint64_t value) { return number(value, 4); }
  ByteWriter& u8(std::uint64_t value) { return number(value, 8); }

  ByteWriter& append(ByteView bytes) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
    return *this;
  }

  [[nodiscard]] const Bytes& bytes() const { return bytes_; }

 private:
  ByteWriter& number(std::uint64_t value, unsigned size) {
    while (size-- > 0) bytes_.push_back(static_cast<std::uint8_t>(value >> (8 * size)));
    return *this;
  }

  Bytes bytes_;
};

// Owns the bytes that an edit adds to a structure of views. Moving it keeps the views good.
class ByteStore {
 public:
  ByteStore() = default;
  ByteStore(ByteStore&&) = default;
  ByteStore& operator=(ByteStore&&) = default;

  ByteView keep(Bytes bytes) { return kept_.emplace_back(std::move(bytes)); }

 private:
  std::vector<Bytes> kept_;
};

}  // namespace hotprims::classfile
