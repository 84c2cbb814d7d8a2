#include "tools/javap/listing/listing.hpp"

#include <gtest/gtest.h>

#include "launcher/jdk/choice.hpp"
#include "tests/support/mutate.hpp"
#include "tools/classes/open.hpp"
#include "tools/classfile/checks.hpp"
#include "tools/classfile/modified_utf8.hpp"
#include "tools/classfile/signature.hpp"

// What the JDK's javap cannot be asked about. The scripts beside this file ask it the rest.
namespace hotprims::javap {
namespace {

using classfile::Bytes;
using classfile::ByteWriter;
using classfile::Tag;

constexpr Style kEverything{
    .visibility = Visibility::kPrivate, .verbose = true, .descriptors = true, .constants = true};

std::string list(const Bytes& bytes, const Style& style = kEverything) {
  const auto file = classfile::read_checked(bytes);
  return file ? list_class(file.value(), "A.class", style).text : file.error().message;
}

// A class with one method. Its name is constant #1 at offset 10, and its class #2 at offset 14.
class ListingTest : public ::testing::Test {
 protected:
  ListingTest() {
    file.major_version = 52;
    file.this_class = file.pool.intern(Tag::kClass, ByteWriter().u2(name("A")).bytes()).value();
    file.methods = {{classfile::kStatic, name("m"), name("()V"), {}}};
  }

  classfile::Index name(std::string_view text) { return file.pool.intern_utf8(text).value(); }

  void set_attribute(std::string_view title, Bytes data) {
    file.methods[0].attributes = {{name(title), file.edits.keep(std::move(data))}};
  }

  static Bytes code(const Bytes& instructions) {
    return ByteWriter().u4(0).u4(instructions.size()).append(instructions).u4(0).bytes();
  }

  // Expects an error at a distance from the start of the attribute's data.
  void expect_fault(std::string_view title, const Bytes& data, std::size_t distance,
                    std::string_view cause) {
    set_attribute(title, data);
    const Bytes bytes = file.write();
    const std::size_t offset = bytes.size() - 2 - data.size() + distance;
    const std::string text = list(bytes);
    EXPECT_NE(text.find(concat("\nError: A.class: at offset ", offset, ": ", cause, "\n")),
              std::string::npos)
        << offset << text;
    EXPECT_TRUE(text.ends_with("}\n"));
  }

  classfile::ClassFile file;
};

TEST_F(ListingTest, RefusesACorruptFileWithTheOffsetAndTheCause) {
  const auto with = [this](std::size_t offset, std::uint8_t byte) {
    Bytes bytes = file.write();
    bytes[offset] = byte;
    return list(bytes);
  };
  EXPECT_EQ(with(10, 2), "at offset 10: constant #1 has the unknown tag 2");
  EXPECT_EQ(with(11, 9), "at offset 10: the class file ends within constant #1");
  EXPECT_EQ(with(13, 0xF0), "at offset 13: the text is not modified UTF-8");
  EXPECT_EQ(with(16, 2), "at offset 15: constant #2 has the tag Class (expected Utf8)");
  EXPECT_EQ(with(30, 99), "at offset 29: there is no constant #99 (expected Class)");
  EXPECT_EQ(with(42, 0), "at offset 41: there is no constant #0 (expected Utf8)");
  EXPECT_EQ(with(48, 1), "at offset 49: the class file is cut short");
}

TEST_F(ListingTest, ReportsACorruptAttributeAndGoesOn) {
  expect_fault("Exceptions", {0, 2, 0, 2}, 4, "the attribute Exceptions is cut short");
  expect_fault("Exceptions", {0, 2, 0, 2, 0, 1}, 4,
               "constant #1 has the tag Utf8 (expected Class)");
  expect_fault("AnnotationDefault", {'[', 0, 1, '!'}, 3,
               "an annotation's value has the unknown tag 33");
  expect_fault("Code", code({0, 0xFE}), 9, "there is no opcode 254");
  expect_fault("Code", code({0xC4, 0}), 8, "nop cannot be wide");
  expect_fault("Code", code({0x11, 0}), 9, "the last instruction is cut short");
  expect_fault("Code", code({0xA7, 0xFF, 0xFF}), 8, "goto leads to -1, outside the code");
  expect_fault("Code", code({0xB2, 0, 2}), 9, "constant #2 has the tag Class (expected Fieldref)");
}

TEST_F(ListingTest, ReadsALaterVersion) {
  file.major_version = 99;
  EXPECT_EQ(list(file.write(), {}), "class A {\n  static void m();\n}\n");
}

TEST_F(ListingTest, RefusesNestingPastTheLimits) {
  ByteWriter arrays;
  std::string signature;
  for (int depth = 0; depth < 10'000; ++depth) {
    arrays.u1('[').u2(1);
    signature += "La<";
  }
  expect_fault("AnnotationDefault", arrays.bytes(), 3 * 257 + 1,
               "annotations are nested more than 256 deep");
  EXPECT_EQ(classfile::parse_type_signature(signature).error().message,
            "type arguments are nested more than 256 deep");
}

// Either would come to two gigabytes, though the spaces at the ends of lines are dropped.
TEST_F(ListingTest, RefusesAListingPastTheLimit) {
  for (const char filler : {'a', ' '}) {
    const auto text = ByteWriter().u2(name(std::string(65'535, filler))).bytes();
    ByteWriter loads;
    const classfile::Index string = file.pool.intern(Tag::kString, text).value();
    for (int i = 0; i < 32'000; ++i) loads.u1(0x12).u1(string);
    set_attribute("Code", code(loads.bytes()));
    EXPECT_EQ(list(file.write(), {.code = true, .longest = 1U << 20U}),
              "Error: A.class: its listing is longer than 1 MiB\n");
  }
}

TEST(Listing, OfADamagedClassIsWellFormedText) {
  const auto jdk = classes::open_jdk(launcher::find_jdk().value()).value();
  auto random = testing::seeded_random();
  int with_errors = 0;
  for (const char* name :
       {"lang/Deprecated", "lang/Void", "util/function/Function", "util/Stack"}) {
    const Bytes good = jdk->find(concat("java/", name, ".class"), 0).value().read().value();
    for (int i = 0; i < 1500; ++i) {
      const std::string text = list(testing::mutate(good, random));
      ASSERT_TRUE(text.starts_with("at offset ") || text.ends_with('\n')) << text;
      ASSERT_EQ(classfile::well_formed_length(text), text.size());
      with_errors += text.contains("Error: A.class: at offset ") ? 1 : 0;
    }
  }
  EXPECT_GT(with_errors, 50);
}

}  // namespace
}  // namespace hotprims::javap
