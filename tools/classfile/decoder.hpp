#pragma once

#include <optional>
#include <type_traits>

#include "tools/classfile/checks.hpp"

namespace hotprims::classfile {

// Reads a part of a class file that refers to its constants. The first fault is kept, and makes
// the bytes run out, so that every loop ends.
class Decoder : public ByteReader {
 public:
  Decoder(const ConstantPool& pool, ByteReader in) : ByteReader(in), pool_(pool) {}

  Index index(Tags wanted) {
    const std::size_t start = offset();
    return checked(u2(), wanted, start);
  }

  // The same, but it may be zero.
  Index optional_index(Tags wanted) {
    const std::size_t start = offset();
    const Index found = u2();
    return found == 0 ? found : checked(found, wanted, start);
  }

  Index checked(Index found, Tags wanted, std::size_t start) {
    if (!ran_out() && !wanted.has(pool_[found].tag)) {
      fail(wrong_constant(pool_, found, wanted, start));
    }
    return found;
  }

  std::vector<Index> indexes(Tags wanted) {
    return list([wanted](Decoder& in) { return in.index(wanted); });
  }

  template <typename ReadItem>
  // NOLINTNEXTLINE(misc-no-recursion): annotations nest, up to a limit.
  std::vector<std::invoke_result_t<ReadItem, Decoder&>> list(ReadItem read_item) {
    return read_list(*this, read_item);
  }

  void fail(Error why) {
    if (ran_out()) return;
    fault_ = std::move(why);
    take(SIZE_MAX);
  }

  // Bytes that are left over are no fault, as the VM too lets them pass in most attributes.
  [[nodiscard]] Result<void> outcome(std::string_view what) const {
    if (fault_) return *fault_;
    if (ran_out()) return finish(what);
    return success();
  }

 private:
  const ConstantPool& pool_;
  std::optional<Error> fault_;
};

// Applies a reader, such as those of attributes.hpp, to an attribute.
template <typename Read>
Result<std::invoke_result_t<Read, Decoder&>> decode(const ConstantPool& pool,
                                                    const Attribute& attribute, Read read) {
  Decoder in(pool, attribute.reader());
  auto value = read(in);
  if (in.ran_out()) return in.outcome(concat("the attribute ", pool.text(attribute.name))).error();
  return value;
}

}  // namespace hotprims::classfile
