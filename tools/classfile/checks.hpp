#pragma once

#include <initializer_list>

#include "tools/classfile/class_file.hpp"

namespace hotprims::classfile {

// Reads a class file of unknown origin. Beyond ClassFile::read, it checks that all text is modified
// UTF-8, and that each index outside the attributes' data leads to a constant of the right kind.
// Any version passes, as long as its constants are of kinds that we know.
Result<ClassFile> read_checked(ByteView bytes);
Result<ClassFile> read_checked(Bytes&&) = delete;

// A set of tags.
class Tags {
 public:
  constexpr Tags(std::initializer_list<Tag> tags) {
    for (const Tag tag : tags) bits_ |= 1U << static_cast<unsigned>(tag);
  }

  [[nodiscard]] constexpr bool has(Tag tag) const {
    return (bits_ >> static_cast<unsigned>(tag) & 1U) != 0;
  }

 private:
  unsigned bits_ = 0;
};

// What ldc and a bootstrap method may be given (JVMS table 4.4-C).
inline constexpr Tags kLoadable{Tag::kInteger,      Tag::kFloat,      Tag::kLong,
                                Tag::kDouble,       Tag::kClass,      Tag::kString,
                                Tag::kMethodHandle, Tag::kMethodType, Tag::kDynamic};

// The complaint for an index at `offset` that leads to none of `wanted`.
Error wrong_constant(const ConstantPool& pool, Index index, Tags wanted, std::size_t offset);

}  // namespace hotprims::classfile
