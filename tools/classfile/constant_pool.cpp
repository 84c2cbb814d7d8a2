#include "tools/classfile/constant_pool.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace hotprims::classfile {
namespace {

std::optional<std::size_t> read_size(Tag tag, ByteReader& in) {
  switch (tag) {
    case Tag::kUtf8:
      return in.u2();
    case Tag::kClass:
    case Tag::kString:
    case Tag::kMethodType:
    case Tag::kModule:
    case Tag::kPackage:
      return 2;
    case Tag::kMethodHandle:
      return 3;
    case Tag::kInteger:
    case Tag::kFloat:
    case Tag::kFieldref:
    case Tag::kMethodref:
    case Tag::kInterfaceMethodref:
    case Tag::kNameAndType:
    case Tag::kDynamic:
    case Tag::kInvokeDynamic:
      return 4;
    case Tag::kLong:
    case Tag::kDouble:
      return 8;
    case Tag::kUnusable:
      break;
  }
  return std::nullopt;
}

}  // namespace

std::string_view name_of(Tag tag) {
  static constexpr std::array<std::string_view, 21> kNames{"",
                                                           "Utf8",
                                                           "",
                                                           "Integer",
                                                           "Float",
                                                           "Long",
                                                           "Double",
                                                           "Class",
                                                           "String",
                                                           "Fieldref",
                                                           "Methodref",
                                                           "InterfaceMethodref",
                                                           "NameAndType",
                                                           "",
                                                           "",
                                                           "MethodHandle",
                                                           "MethodType",
                                                           "Dynamic",
                                                           "InvokeDynamic",
                                                           "Module",
                                                           "Package"};
  return kNames[static_cast<std::size_t>(tag)];
}

Result<ConstantPool> ConstantPool::read(ByteReader& in) {
  ConstantPool pool;
  const std::size_t count_offset = in.offset();
  const std::size_t count = in.u2();
  pool.constants_.reserve(count);
  while (pool.size() < count) {
    const auto offset = static_cast<std::uint32_t>(in.offset());
    const auto tag = static_cast<Tag>(in.u1());
    const auto size = read_size(tag, in);
    const ByteView data = in.take(size.value_or(0));
    if (in.ran_out()) return error_at(offset, "the class file ends within constant #", pool.size());
    if (!size) {
      return error_at(offset, "constant #", pool.size(), " has the unknown tag ",
                      static_cast<int>(tag));
    }
    pool.append({tag, offset, data});
  }
  if (in.ran_out()) return error_at(in.offset(), "the class file is cut short");
  if (pool.size() != count) return error_at(count_offset, "the constant pool's count is wrong");
  return pool;
}

void ConstantPool::write(ByteWriter& out) const {
  out.u2(constants_.size());
  for (const Constant& constant : constants_) {
    if (constant.tag == Tag::kUnusable) continue;
    out.u1(static_cast<std::uint8_t>(constant.tag));
    if (constant.tag == Tag::kUtf8) out.u2(constant.data.size());
    out.append(constant.data);
  }
}

std::string_view ConstantPool::text(Index index) const {
  const Constant& constant = (*this)[index];
  const bool is_one_reference = constant.tag != Tag::kUtf8 && constant.data.size() == sizeof(Index);
  return utf8(is_one_reference ? constant.first() : index).value_or("");
}

Result<Index> ConstantPool::intern_utf8(std::string_view text) {
  return intern(Tag::kUtf8, as_bytes(text));
}

Result<Index> ConstantPool::intern(Tag tag, ByteView data) {
  const auto found = std::ranges::find_if(constants_, [&](const Constant& old) {
    return old.tag == tag && as_text(old.data) == as_text(data);
  });
  const auto index = static_cast<Index>(found - constants_.begin());
  if (found != constants_.end()) return index;
  if (constants_.size() + 2 > std::numeric_limits<Index>::max()) {
    return error("the constant pool is full");
  }
  append({tag, 0, added_.keep({data.begin(), data.end()})});
  return index;
}

void ConstantPool::append(const Constant& constant) {
  constants_.push_back(constant);
  if (constant.tag == Tag::kLong || constant.tag == Tag::kDouble) constants_.emplace_back();
}

}  // namespace hotprims::classfile
