#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Big-endian reading and writing, as class files have it.
namespace hotprims::classfile {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

// Reading past the end gives zeros and is remembered, so a parser checks once and not at each step.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  std::uint8_t u1() { return static_cast<std::uint8_t>(number(1)); }
  std::uint16_t u2() { return static_cast<std::uint16_t>(number(2)); }
  std::uint32_t u4() { return number(4); }

  Bytes take(std::size_t count) {
    const ByteView bytes = view(count);
    return {bytes.begin(), bytes.end()};
  }

  [[nodiscard]] bool ran_out() const { return ran_out_; }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  ByteView view(std::size_t count) {
    ran_out_ = ran_out_ || count > rest_.size();
    const ByteView bytes = rest_.first(ran_out_ ? 0 : count);
    rest_ = rest_.subspan(bytes.size());
    return bytes;
  }

  std::uint32_t number(std::size_t size) {
    std::uint32_t value = 0;
    for (const std::uint8_t byte : view(size)) value = value << 8U | byte;
    return value;
  }

  ByteView rest_;
  bool ran_out_ = false;
};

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

}  // namespace hotprims::classfile
