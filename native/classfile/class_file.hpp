#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "native/classfile/bytes.hpp"
#include "native/classfile/constant_pool.hpp"
#include "prims/base/result.hpp"

// The structure of a class file (JVMS §4). Attributes stay as bytes until somebody needs them, so
// writing a class gives back exactly what was read.
namespace hotprims::classfile {

struct Attribute {
  ConstantPool::Index name = 0;
  Bytes data;
};

// A field or a method.
struct Member {
  std::uint16_t access = 0;
  ConstantPool::Index name = 0;
  ConstantPool::Index descriptor = 0;
  std::vector<Attribute> attributes;
};

struct ClassFile {
  std::uint16_t minor_version = 0;
  std::uint16_t major_version = 0;
  ConstantPool pool;
  std::uint16_t access = 0;
  ConstantPool::Index this_class = 0;
  ConstantPool::Index super_class = 0;
  std::vector<ConstantPool::Index> interfaces;
  std::vector<Member> fields;
  std::vector<Member> methods;
  std::vector<Attribute> attributes;

  // Checks the structure, not the meaning. Time and memory grow with the size of `bytes` alone.
  static Result<ClassFile> read(ByteView bytes);
  [[nodiscard]] Bytes write() const;

  Result<Member*> find_method(std::string_view name, std::string_view descriptor);

  // Null if there is none.
  Attribute* find_attribute(std::vector<Attribute>& among, std::string_view name) const;
};

// The Code attribute (JVMS §4.7.3).
struct Code {
  struct Handler {
    std::uint16_t start, end, target;
    ConstantPool::Index catch_type;
  };

  std::uint16_t max_stack = 0;
  std::uint16_t max_locals = 0;
  Bytes instructions;
  std::vector<Handler> handlers;
  std::vector<Attribute> attributes;

  static Result<Code> read(ByteView bytes);
  [[nodiscard]] Bytes write() const;
};

}  // namespace hotprims::classfile
