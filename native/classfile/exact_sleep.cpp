#include "native/classfile/exact_sleep.hpp"

#include <algorithm>

#include "native/classfile/class_file.hpp"
#include "native/classfile/prologue.hpp"

namespace hotprims::classfile {
namespace {

enum Opcode : std::uint8_t {
  kLconst0 = 0x09,
  kLconst1 = 0x0A,
  kLdcW = 0x13,
  kLdc2W = 0x14,
  kIload2 = 0x1C,
  kLload0 = 0x1E,
  kLadd = 0x61,
  kI2l = 0x85,
  kLcmp = 0x94,
  kIfle = 0x9E,
  kIfIcmpgt = 0xA3,
  kReturn = 0xB1,
  kInvokestatic = 0xB8,
};

// `test`, whose last byte is a branch instruction, skips all of `rest`.
Bytes skip_if(ByteWriter test, const Bytes& rest) {
  constexpr std::size_t kBranchSize = 3;
  return test.u2(kBranchSize + rest.size()).append(rest).bytes();
}

Result<Bytes> assemble(ConstantPool& pool, Index sleep, std::int64_t nanos_tag) {
  const auto tag = BOOST_OUTCOME_TRYX(pool.intern_long(nanos_tag));
  const auto most_nanos = BOOST_OUTCOME_TRYX(pool.intern_integer(999'999));

  ByteWriter body;
  body.u1(kLdc2W).u2(tag).u1(kIload2).u1(kI2l).u1(kLadd).u1(kInvokestatic).u2(sleep);
  body.u1(kLload0).u1(kInvokestatic).u2(sleep).u1(kReturn);

  // From the last test to the first, since each must know how far to skip.
  Bytes code =
      skip_if(ByteWriter().u1(kIload2).u1(kLdcW).u2(most_nanos).u1(kIfIcmpgt), body.bytes());
  code = skip_if(ByteWriter().u1(kIload2).u1(kIfle), code);
  return skip_if(ByteWriter().u1(kLload0).u1(kLconst1).u1(kLadd).u1(kLconst0).u1(kLcmp).u1(kIfle),
                 code);
}

}  // namespace

Result<Bytes> make_sleep_exact(ByteView thread_class, std::int64_t nanos_tag) {
  ClassFile file = BOOST_OUTCOME_TRYX(ClassFile::read(thread_class));
  Member* const method = BOOST_OUTCOME_TRYX(file.find_method("sleep", "(JI)V"));
  Attribute* const attribute = file.find_attribute(method->attributes, "Code");
  if (attribute == nullptr) return error("sleep(JI)V has no code");
  Code code = BOOST_OUTCOME_TRYX(Code::read(*attribute));

  const auto sleep = BOOST_OUTCOME_TRYX(file.pool.intern_method(file.this_class, "sleep", "(J)V"));
  const Bytes ending = ByteWriter().u1(kInvokestatic).u2(sleep).u1(kReturn).bytes();
  if (code.instructions.size() < ending.size() ||
      !std::equal(ending.rbegin(), ending.rend(), code.instructions.rbegin())) {
    return error("sleep(JI)V does not end by calling sleep(J)V");
  }

  Bytes instructions = BOOST_OUTCOME_TRYX(assemble(file.pool, sleep, nanos_tag));
  const Prologue prologue{.instructions = std::move(instructions),
                          .max_stack = 4,
                          .line = line_at(file, code, code.instructions.size() - ending.size())};
  BOOST_OUTCOME_TRYV(prepend(file, code, prologue));
  attribute->data = file.edits.keep(code.write());
  return file.write();
}

}  // namespace hotprims::classfile
