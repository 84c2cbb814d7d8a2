#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "prims/base/result.hpp"
#include "tools/classfile/bytes.hpp"
#include "tools/classfile/constant_pool.hpp"

// The structure of a class file (JVMS §4), as views into its bytes, which must outlive it.
// Attributes stay as bytes until somebody needs them, so writing a class gives back exactly what
// was read.
namespace hotprims::classfile {

// The VM has no such limit. The largest classes in use, generated ones, have a few megabytes.
inline constexpr std::size_t kLargestClassFile = std::size_t{64} << 20U;

// Those that mean the same wherever they are allowed (JVMS §4.1, §4.5, §4.6).
enum Access : std::uint16_t {
  kPublic = 0x0001,
  kPrivate = 0x0002,
  kProtected = 0x0004,
  kStatic = 0x0008,
  kFinal = 0x0010,
  kNative = 0x0100,
  kInterface = 0x0200,
  kAbstract = 0x0400,
  kSynthetic = 0x1000,
};

struct Attribute {
  Index name = 0;
  ByteView data;
  std::uint32_t offset = 0;  // of `data` in the file

  [[nodiscard]] ByteReader reader() const { return ByteReader(data, offset); }
};

// A count, then that many attributes.
std::vector<Attribute> read_attributes(ByteReader& in);

// A field or a method.
struct Member {
  std::uint16_t access = 0;
  Index name = 0;
  Index descriptor = 0;
  std::vector<Attribute> attributes;
  std::uint32_t offset = 0;  // in the file
};

struct ClassFile {
  std::uint16_t minor_version = 0;
  std::uint16_t major_version = 0;
  ConstantPool pool;
  std::uint32_t access_offset = 0;  // where the pool ends in the file
  std::uint16_t access = 0;
  Index this_class = 0;
  Index super_class = 0;
  std::vector<Index> interfaces;
  std::vector<Member> fields;
  std::vector<Member> methods;
  std::vector<Attribute> attributes;
  ByteStore edits;

  // Checks the structure, not the meaning: read_checked() in checks.hpp does more. Time and memory
  // grow with the size of `bytes` alone.
  static Result<ClassFile> read(ByteView bytes);
  static Result<ClassFile> read(Bytes&&) = delete;
  [[nodiscard]] Bytes write() const;

  // As in "java/lang/Thread".
  [[nodiscard]] std::string_view name() const { return pool.text(this_class); }

  // The first of that name, or null.
  template <typename Attributes>
  [[nodiscard]] auto find_attribute(Attributes& among, std::string_view wanted) const
      -> decltype(among.data()) {
    for (auto& attribute : among) {
      if (pool.utf8(attribute.name) == wanted) return &attribute;
    }
    return nullptr;
  }
};

// The Code attribute (JVMS §4.7.3).
struct Code {
  struct Handler {
    std::uint16_t start, end, target;
    Index catch_type;
  };

  std::uint16_t max_stack = 0;
  std::uint16_t max_locals = 0;
  ByteView instructions;
  std::vector<Handler> handlers;
  std::vector<Attribute> attributes;
  std::uint32_t offset = 0;  // of `instructions` in the file

  static Result<Code> read(const Attribute& attribute);
};

}  // namespace hotprims::classfile
