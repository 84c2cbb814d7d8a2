#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "prims/base/result.hpp"
#include "tools/classfile/bytes.hpp"

namespace hotprims::classfile {

// JVMS §4.4.
enum class Tag : std::uint8_t {
  kUnusable = 0,  // index 0, and the index after a long or a double
  kUtf8 = 1,
  kInteger = 3,
  kFloat = 4,
  kLong = 5,
  kDouble = 6,
  kClass = 7,
  kString = 8,
  kFieldref = 9,
  kMethodref = 10,
  kInterfaceMethodref = 11,
  kNameAndType = 12,
  kMethodHandle = 15,
  kMethodType = 16,
  kDynamic = 17,
  kInvokeDynamic = 18,
  kModule = 19,
  kPackage = 20,
};

// The name that the JVMS gives a tag, without "CONSTANT_".
std::string_view name_of(Tag tag);

using Index = std::uint16_t;

struct Constant {
  Tag tag = Tag::kUnusable;
  std::uint32_t offset = 0;  // of the tag in the file
  ByteView data;             // what follows the tag, without the length of a kUtf8

  // The two numbers of a constant that refers to others, in the file's order. A kMethodHandle has
  // its kind first, and a dynamic constant the number of its bootstrap method.
  [[nodiscard]] Index first() const {
    ByteReader in(data);
    return tag == Tag::kMethodHandle ? in.u1() : in.u2();
  }
  [[nodiscard]] Index second() const {
    ByteReader in(data);
    in.take(tag == Tag::kMethodHandle ? 1 : 2);
    return in.u2();
  }

  [[nodiscard]] std::int32_t as_int() const {
    return static_cast<std::int32_t>(ByteReader(data).u4());
  }
  [[nodiscard]] std::int64_t as_long() const {
    return static_cast<std::int64_t>(ByteReader(data).u8());
  }
  [[nodiscard]] float as_float() const { return std::bit_cast<float>(as_int()); }
  [[nodiscard]] double as_double() const { return std::bit_cast<double>(as_long()); }
};

// Text comes as the file has it, in modified UTF-8: see modified_utf8.hpp.
class ConstantPool {
 public:
  static Result<ConstantPool> read(ByteReader& in);
  void write(ByteWriter& out) const;

  // One more than the last index.
  [[nodiscard]] std::size_t size() const { return constants_.size(); }

  // An index past the end gives a kUnusable.
  const Constant& operator[](std::size_t index) const {
    return constants_[index < constants_.size() ? index : 0];
  }

  // Empty unless `index` leads to a kUtf8.
  [[nodiscard]] std::optional<std::string_view> utf8(Index index) const {
    const Constant& constant = (*this)[index];
    return constant.tag == Tag::kUtf8 ? std::optional(as_text(constant.data)) : std::nullopt;
  }

  // The text of a kUtf8, or of the one that a kClass, kString, kMethodType, kModule or kPackage
  // refers to. For anything else it is "".
  [[nodiscard]] std::string_view text(Index index) const;

  // Each gives the index of an equal constant, which it adds if there is none.
  Result<Index> intern_utf8(std::string_view text);
  Result<Index> intern(Tag tag, ByteView data);

 private:
  void append(const Constant& constant);

  std::vector<Constant> constants_{1};
  ByteStore added_;
};

}  // namespace hotprims::classfile
