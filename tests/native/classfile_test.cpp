#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "native/classfile/class_file.hpp"
#include "native/classfile/exact_sleep.hpp"
#include "native/classfile/prologue.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::classfile {
namespace {

using ::testing::HasSubstr;

Bytes copy(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

// A class whose sleep(JI)V is ten nops and a call of sleep(J)V, with each kind of offset in it.
class ClassFileTest : public ::testing::Test {
 protected:
  ClassFileTest() {
    file.major_version = 52;
    EXPECT_TRUE(file.pool.intern_long(7));
    const auto sleep = file.pool.intern_method(file.this_class, "sleep", "(J)V").value();
    code.instructions = keep(ByteWriter().append(Bytes(10, 0)).u1(0xB8).u2(sleep).u1(0xB1).bytes());
    code.handlers = {{1, 4, 6, 0}};
    code.attributes = {{name("LineNumberTable"), keep({0, 2, 0, 0, 0, 30, 0, 9, 0, 44})},
                       {name("LocalVariableTable"),
                        keep({0, 2, 0, 0, 0, 14, 1, 2, 3, 4, 5, 6, 0, 3, 0, 2, 1, 2, 3, 4, 5, 6})},
                       // At 6, one object made by the `new` at 2. At 9, one more local.
                       {name("StackMapTable"), keep({0, 2, 64 + 6, 8, 0, 2, 252, 0, 2, 7, 0, 1})}};
  }

  ByteView keep(Bytes data) { return file.edits.keep(std::move(data)); }

  Index name(std::string_view text) { return file.pool.intern_utf8(text).value(); }

  Bytes bytes() {
    file.methods = {{9, name("sleep"), name("(JI)V"), {{name("Code"), keep(code.write())}}}};
    return file.write();
  }

  static std::string refusal(const Bytes& input) {
    const auto result = make_sleep_exact(input, -1);
    return result ? "" : result.error().message;
  }

  ClassFile file;
  Code code;
};

TEST_F(ClassFileTest, WritesBackWhatItRead) {
  const auto read = ClassFile::read(keep(bytes()));
  ASSERT_TRUE(read);
  EXPECT_EQ(read.value().write(), bytes());
}

TEST_F(ClassFileTest, InternsEachConstantOnceAndGivesALongTwoSlots) {
  EXPECT_EQ(file.pool.intern_long(7).value(), 1);
  EXPECT_EQ(name("sleep"), 3);
  EXPECT_EQ(file.pool.utf8(3), "sleep");
  EXPECT_FALSE(file.pool.utf8(2));
}

TEST_F(ClassFileTest, APrologueMovesEveryOffset) {
  ASSERT_TRUE(prepend(file, code, {.instructions = Bytes(6, 0xAA), .max_stack = 3, .line = 44}));
  EXPECT_EQ(Bytes(code.instructions.begin(), code.instructions.begin() + 9),
            (Bytes{0, 0, 0xAA, 0xAA, 0xAA, 0xAA, 0xAA, 0xAA, 0}));
  EXPECT_EQ(code.max_stack, 3);
  EXPECT_THAT(code.handlers[0], ::testing::FieldsAre(9, 12, 14, 0));
  EXPECT_EQ(copy(code.attributes[0].data), (Bytes{0, 3, 0, 0, 0, 44, 0, 8, 0, 30, 0, 17, 0, 44}));
  EXPECT_EQ(copy(code.attributes[1].data),
            (Bytes{0, 2, 0, 0, 0, 22, 1, 2, 3, 4, 5, 6, 0, 11, 0, 2, 1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(copy(code.attributes[2].data),
            (Bytes{0, 3, 251, 0, 8, 64 + 5, 8, 0, 10, 252, 0, 2, 7, 0, 1}));
}

TEST_F(ClassFileTest, TheNewCallsOfSleepHaveTheLineOfTheOldOne) {
  auto rewritten = ClassFile::read(keep(make_sleep_exact(bytes(), -1).value())).value();
  const Code longer = Code::read(rewritten.methods[0].attributes[0]).value();
  const std::size_t old_start = longer.instructions.size() - code.instructions.size();
  EXPECT_EQ(line_at(rewritten, longer, old_start - 1), 44);
  EXPECT_EQ(line_at(rewritten, longer, old_start), 30);
}

TEST_F(ClassFileTest, NamesWhatItCannotRewrite) {
  EXPECT_EQ(refusal({'P', 'K', 3, 4}), "at offset 0: this is not a class file");
  Bytes longer = bytes();
  longer.push_back(0);
  EXPECT_EQ(refusal(longer),
            concat("at offset ", longer.size() - 1, ": the class file has extra bytes at its end"));
  code.attributes.push_back({name("Strange"), {}});
  EXPECT_THAT(refusal(bytes()), HasSubstr("unknown attribute 'Strange'"));
  code.instructions = code.instructions.first(12);
  EXPECT_EQ(refusal(bytes()), "sleep(JI)V does not end by calling sleep(J)V");
}

TEST_F(ClassFileTest, RefusesEveryTruncation) {
  for (Bytes cut = bytes(); !cut.empty();) {
    cut.pop_back();
    ASSERT_FALSE(ClassFile::read(cut)) << cut.size();
  }
}

TEST_F(ClassFileTest, DamagedInputIsRefusedOrKeptExactly) {
  auto random = testing::seeded_random();
  const Bytes valid = bytes();
  int rewritten = 0;
  for (int i = 0; i < 20'000; ++i) {
    const Bytes damaged = testing::mutate(valid, random);
    const auto read = ClassFile::read(damaged);
    ASSERT_TRUE(!read || read.value().write() == damaged);
    if (const auto exact = make_sleep_exact(damaged, -1)) {
      ASSERT_TRUE(ClassFile::read(exact.value()));
      ++rewritten;
    }
  }
  EXPECT_GT(rewritten, 1000);
}

}  // namespace
}  // namespace hotprims::classfile
