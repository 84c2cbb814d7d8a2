#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/mutate.hpp"
#include "tools/classfile/class_file.hpp"

namespace hotprims::classfile {
namespace {

// A class with one long constant, and one method that has an attribute.
class ClassFileTest : public ::testing::Test {
 protected:
  ClassFileTest() {
    file.major_version = 52;
    EXPECT_EQ(intern_seven(), 1);
  }

  ByteView keep(Bytes data) { return file.edits.keep(std::move(data)); }

  Index name(std::string_view text) { return file.pool.intern_utf8(text).value(); }
  Index intern_seven() { return file.pool.intern(Tag::kLong, ByteWriter().u8(7).bytes()).value(); }

  Bytes bytes() {
    file.methods = {{9, name("sleep"), name("(JI)V"), {{name("Code"), keep(Bytes(30, 1))}}}};
    return file.write();
  }

  static std::string refusal(const Bytes& input) {
    const auto result = ClassFile::read(input);
    return result ? "" : result.error().message;
  }

  ClassFile file;
};

TEST_F(ClassFileTest, WritesBackWhatItRead) {
  const auto read = ClassFile::read(keep(bytes()));
  ASSERT_TRUE(read);
  EXPECT_EQ(read.value().write(), bytes());
}

TEST_F(ClassFileTest, InternsEachConstantOnceAndGivesALongTwoSlots) {
  EXPECT_EQ(intern_seven(), 1);
  EXPECT_EQ(name("sleep"), 3);
  EXPECT_EQ(file.pool.utf8(3), "sleep");
  EXPECT_FALSE(file.pool.utf8(2));
}

TEST_F(ClassFileTest, NamesWhatItCannotRead) {
  EXPECT_EQ(refusal({'P', 'K', 3, 4}), "at offset 0: this is not a class file");
  Bytes longer = bytes();
  longer.push_back(0);
  EXPECT_EQ(refusal(longer),
            concat("at offset ", longer.size() - 1, ": the class file has extra bytes at its end"));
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
  int accepted = 0;
  for (int i = 0; i < 20'000; ++i) {
    const Bytes damaged = testing::mutate(valid, random);
    const auto read = ClassFile::read(damaged);
    ASSERT_TRUE(!read || read.value().write() == damaged);
    if (read) ++accepted;
  }
  EXPECT_GT(accepted, 1000);
}

}  // namespace
}  // namespace hotprims::classfile
