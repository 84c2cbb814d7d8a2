#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "native/classfile/bytes.hpp"
#include "prims/base/result.hpp"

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

struct Constant {
  Tag tag = Tag::kUnusable;
  Bytes data;  // what follows the tag, without the length of a kUtf8

  bool operator==(const Constant&) const = default;
};

class ConstantPool {
 public:
  using Index = std::uint16_t;

  static Result<ConstantPool> read(ByteReader& in);
  void write(ByteWriter& out) const;

  // Empty unless `index` leads to a kUtf8.
  [[nodiscard]] std::optional<std::string_view> utf8(Index index) const;

  // Each gives the index of an equal constant, which it adds if there is none.
  Result<Index> intern_utf8(std::string_view text);
  Result<Index> intern_integer(std::int32_t value);
  Result<Index> intern_long(std::int64_t value);
  Result<Index> intern_method(Index owner, std::string_view name, std::string_view descriptor);

 private:
  Result<Index> intern(const Constant& constant);
  void append(Constant constant);

  std::vector<Constant> constants_{1};
};

}  // namespace hotprims::classfile
