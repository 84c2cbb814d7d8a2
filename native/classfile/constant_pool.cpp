#include "native/classfile/constant_pool.hpp"

#include <algorithm>
#include <limits>
#include <utility>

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

Result<ConstantPool> ConstantPool::read(ByteReader& in) {
  ConstantPool pool;
  const std::size_t count = in.u2();
  while (pool.constants_.size() < count) {
    const auto tag = static_cast<Tag>(in.u1());
    const auto size = read_size(tag, in);
    if (in.ran_out()) return error("the class file ends within its constant pool");
    if (!size) {
      return error("constant #", pool.constants_.size(), " has the unknown tag ",
                   static_cast<int>(tag));
    }
    pool.append({tag, in.take(*size)});
  }
  if (pool.constants_.size() != count) return error("the constant pool's count is wrong");
  return pool;
}

void ConstantPool::write(ByteWriter& out) const {
  out.u2(constants_.size());
  for (const auto& [tag, data] : constants_) {
    if (tag == Tag::kUnusable) continue;
    out.u1(static_cast<std::uint8_t>(tag));
    if (tag == Tag::kUtf8) out.u2(data.size());
    out.append(data);
  }
}

std::optional<std::string_view> ConstantPool::utf8(Index index) const {
  if (index >= constants_.size() || constants_[index].tag != Tag::kUtf8) return std::nullopt;
  const Bytes& data = constants_[index].data;
  return std::string_view(reinterpret_cast<const char*>(data.data()), data.size());
}

Result<ConstantPool::Index> ConstantPool::intern_utf8(std::string_view text) {
  return intern({Tag::kUtf8, Bytes(text.begin(), text.end())});
}

Result<ConstantPool::Index> ConstantPool::intern_integer(std::int32_t value) {
  return intern({Tag::kInteger, ByteWriter().u4(static_cast<std::uint32_t>(value)).bytes()});
}

Result<ConstantPool::Index> ConstantPool::intern_long(std::int64_t value) {
  return intern({Tag::kLong, ByteWriter().u8(static_cast<std::uint64_t>(value)).bytes()});
}

Result<ConstantPool::Index> ConstantPool::intern_method(Index owner, std::string_view name,
                                                        std::string_view descriptor) {
  const Index name_index = BOOST_OUTCOME_TRYX(intern_utf8(name));
  const Index type_index = BOOST_OUTCOME_TRYX(intern_utf8(descriptor));
  const Index both = BOOST_OUTCOME_TRYX(
      intern({Tag::kNameAndType, ByteWriter().u2(name_index).u2(type_index).bytes()}));
  return intern({Tag::kMethodref, ByteWriter().u2(owner).u2(both).bytes()});
}

Result<ConstantPool::Index> ConstantPool::intern(const Constant& constant) {
  const auto found = std::find(constants_.begin(), constants_.end(), constant);
  const auto index = static_cast<Index>(found - constants_.begin());
  if (found != constants_.end()) return index;
  if (constants_.size() + 2 > std::numeric_limits<Index>::max()) {
    return error("the constant pool is full");
  }
  append(constant);
  return index;
}

void ConstantPool::append(Constant constant) {
  const bool is_wide = constant.tag == Tag::kLong || constant.tag == Tag::kDouble;
  constants_.push_back(std::move(constant));
  if (is_wide) constants_.emplace_back();
}

}  // namespace hotprims::classfile
