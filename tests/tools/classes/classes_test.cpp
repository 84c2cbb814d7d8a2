#include <zip.h>

#include <array>

#include <gtest/gtest.h>

#include "launcher/jdk/choice.hpp"
#include "prims/os/file.hpp"
#include "tests/support/mutate.hpp"
#include "tests/support/temp_folder.hpp"
#include "tools/classes/archive.hpp"
#include "tools/classes/open.hpp"
#include "tools/classfile/checks.hpp"

namespace hotprims::classes {
namespace {

using Files = std::vector<std::pair<std::string, std::string>>;
using Lines = std::vector<std::string>;

class ClassesTest : public ::testing::Test {
 protected:
  std::string zip(const Files& files, zip_int32_t method = ZIP_CM_DEFLATE) {
    const std::string path = folder / "scratch";
    zip_t* const archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, text] : files) {
      const zip_int64_t index = zip_file_add(
          archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
      zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), method, 1);
    }
    EXPECT_EQ(zip_close(archive), 0);
    std::string bytes = os::read_file(path).value();
    std::filesystem::remove(path);
    return bytes;
  }

  SourcePtr open_file(std::string_view name, std::string_view bytes) {
    folder.write(name, bytes);
    return open(folder / name).value();
  }

  // Each entry and its contents, or an error, without the name of our folder.
  Lines contents(const std::string& path) { return contents(open(path)); }

  Lines contents(const Result<SourcePtr>& source) {
    Lines lines;
    const auto add = [&](const std::string& line) {
      lines.push_back(line.substr(folder.path().size() + 1));
    };
    if (!source) {
      add(source.error().message);
      return lines;
    }
    walk(*source.value(), [&](const Result<Entry>& entry) {
      const auto bytes = entry ? entry.value().read() : entry.error();
      add(bytes ? concat(entry.value().display_name(), " = ", classfile::as_text(bytes.value()))
                : bytes.error().message);
    });
    return lines;
  }

  Lines contents_of_jar(std::string_view bytes) {
    return contents(open_archive(folder / "a.jar", {bytes.begin(), bytes.end()}));
  }

  testing::TempFolder folder;
};

TEST_F(ClassesTest, WalksAFolderInOrderAndIntoNestedJars) {
  const std::string library = zip({{"a/", ""}, {"a/É.class", "1"}, {"linux/x.so", ""}});
  folder.write("z.class", "3");
  folder.write("lib/bad.jar", "no");
  folder.write(
      "lib/app.jar",
      "#!/bin/sh\nexit\n" + zip({{"BOOT-INF/lib/x.jar", library}, {"B.class", "2"}}, ZIP_CM_STORE));
  std::filesystem::create_directory_symlink("..", folder / "lib/loop");
  EXPECT_EQ(
      contents(folder.path()),
      (Lines{"lib/app.jar!/BOOT-INF/lib/x.jar!/a/É.class = 1",
             "lib/app.jar!/BOOT-INF/lib/x.jar!/linux/x.so = ", "lib/app.jar!/B.class = 2",
             "lib/bad.jar: it has no zip directory at its end: it is cut short, or no archive",
             "z.class = 3"}));
  EXPECT_EQ(contents(folder / "z.class"), Lines{"z.class = 3"});
  EXPECT_EQ(contents(folder / "none"), Lines{"none: No such file or directory"});
}

TEST_F(ClassesTest, FindsTheLatestVersionUpToARelease) {
  Files files{
      {"A.class", ""}, {"META-INF/versions/9/A.class", ""}, {"META-INF/versions/17/A.class", ""}};
  EXPECT_EQ(open_file("plain.jar", zip(files))->find("A.class", 17)->path, "A.class");
  files.emplace_back("META-INF/MANIFEST.MF",
                     "A: b\r\nmulti-release: TR\r\n UE\r\n\r\nMulti-Release: no\r\n");
  const SourcePtr jar = open_file("multi.jar", zip(files));
  for (const auto& [asked, given] : {std::pair{0, 0}, {8, 0}, {9, 9}, {16, 9}, {25, 17}}) {
    EXPECT_EQ(jar->find("A.class", asked)->release, given);
    EXPECT_EQ(jar->find("A.class", asked)->name(), "A.class");
  }
}

TEST_F(ClassesTest, FindsAClassInAJmod) {
  const SourcePtr jmod =
      open_file("a.jmod", std::string("JM\1\0", 4) + zip({{"classes/A.class", ""}}));
  EXPECT_EQ(jmod->find("A.class", 0)->name(), "A.class");
}

TEST_F(ClassesTest, ReadsZip64) {
  Files files;
  for (int i = 0; i <= 0x10000; ++i) files.emplace_back(concat(i), "");
  files.back().second = "last";
  const Bytes last = open_file("a.jar", zip(files, ZIP_CM_STORE))->find("65536", 0)->read().value();
  EXPECT_EQ(classfile::as_text(last), "last");
}

TEST_F(ClassesTest, RefusesNestingPastTheLimit) {
  std::string jar = zip({{"A.class", "1"}});
  for (int depth = 0; depth < kDeepestNesting; ++depth) jar = zip({{"b.jar", jar}});
  EXPECT_TRUE(contents_of_jar(jar).at(0).ends_with("b.jar!/A.class = 1"));
  EXPECT_TRUE(contents_of_jar(zip({{"b.jar", jar}}))
                  .at(0)
                  .ends_with("b.jar: archives are nested more than 8 deep"));
}

TEST_F(ClassesTest, NamesTheEntryThatLies) {
  const std::string good = zip({{"A.class", std::string(999, 'a')}});
  const std::size_t header = good.find("PK\1\2");
  const auto with = [&](std::size_t offset, char byte) {
    std::string bad = good;
    bad[header + offset] = byte;
    return contents_of_jar(bad).at(0);
  };
  EXPECT_EQ(with(10, 12), "a.jar!/A.class: Java cannot read its compression method, 12");
  EXPECT_EQ(with(42, 1), "a.jar!/A.class: it is not where the zip directory says");
  EXPECT_EQ(with(23, 1), "a.jar!/A.class: its stated size is impossible");
  EXPECT_EQ(with(25, 1), "a.jar!/A.class: it does not inflate to its stated size of 487 bytes");
  EXPECT_EQ(with(27, 1), "a.jar!/A.class: its stated size is impossible");
  EXPECT_EQ(with(27, 5), "a.jar!/A.class: it is larger than 64 MiB");
}

TEST_F(ClassesTest, ReadsWhatTheJdkReadsAndAsItDoes) {
  const std::string good = zip({{"A.class", "first"}, {"B.class", "second"}}, ZIP_CM_STORE);
  const Lines both{"a.jar!/A.class = first", "a.jar!/B.class = second"};
  const auto with = [&](std::size_t place, std::string_view bytes) {
    return contents_of_jar(std::string(good).replace(place, bytes.size(), bytes));
  };
  EXPECT_EQ(with(good.find("PK\1\2") + 16, "sum?"), both);
  EXPECT_EQ(with(good.find("PK\5\6") + 8, "\1\1\1\1"), both);  // the number of entries
  EXPECT_EQ(with(good.rfind("B.class"), "A"), Lines{"a.jar!/A.class = second"});
  EXPECT_EQ(with(good.rfind("B.class"), "\xC3\xA9\x01").at(1), "a.jar!/\xC3\xA9\x01lass = second");
  EXPECT_EQ(contents_of_jar(std::string(2 << 20, '#') + "PK\3\4" + good + "padding"), both);
}

TEST_F(ClassesTest, RefusesALargeEntryThatShrinksLikeNoRealOne) {
  EXPECT_EQ(
      contents_of_jar(zip({{"libz.so", std::string(65 << 20, '\0')}})),
      Lines{"a.jar!/libz.so: it is larger than 64 MiB, and over 100 times its compressed size"});
}

// Java reads no checksum, so the contents may be damaged too.
TEST_F(ClassesTest, ADamagedJarGivesItsEntriesOrAnError) {
  auto random = testing::seeded_random();
  const std::string text(99, 'a');
  const std::string good = zip({{"b.jar", zip({{"A.class", text}})}}, ZIP_CM_STORE);
  int read = 0;
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    for (const std::string& line : contents_of_jar(testing::mutate(good, random))) {
      ASSERT_TRUE(line.starts_with("a.jar")) << line;
      if (line.ends_with("A.class = " + text)) ++read;
      if (!line.contains(" = ")) ++refused;
    }
  }
  EXPECT_GT(read, 10);
  EXPECT_GT(refused, 10);
}

TEST_F(ClassesTest, FindsEachClassOfTheJdkThatItLists) {
  const SourcePtr jdk = open_jdk(launcher::find_jdk().value()).value();
  int count = 0;
  jdk->list([&](const Result<Entry>& listed) {
    const Entry& entry = listed.value();
    if (!entry.is_class() || !entry.name().starts_with("java/lang/")) return;
    const Bytes bytes = jdk->find(entry.name(), 0).value().read().value();
    EXPECT_EQ(concat(classfile::read_checked(bytes).value().name(), ".class"), entry.name());
    ++count;
  });
  EXPECT_GT(count, 300);
  EXPECT_FALSE(jdk->find("java/lang/None.class", 0));
}

TEST_F(ClassesTest, RefusesAnImageThatIsCutShort) {
  const std::array<std::uint32_t, 7> header{0xCAFEDADA, 0x10000, 0, 1, 1, 1, 1};
  folder.write("modules", {reinterpret_cast<const char*>(header.data()), sizeof header});
  EXPECT_EQ(contents(folder / "modules"), Lines{"modules: at offset 28: the file is cut short"});
}

}  // namespace
}  // namespace hotprims::classes
