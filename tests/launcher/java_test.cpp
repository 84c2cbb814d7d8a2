#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "launcher/java/arg_file.hpp"
#include "launcher/java/arguments.hpp"
#include "launcher/java/class_path.hpp"
#include "launcher/java/plan.hpp"
#include "launcher/java/vm_choice.hpp"
#include "launcher/jdk/choice.hpp"
#include "launcher/jdk/jdk.hpp"
#include "tests/support/mutate.hpp"
#include "tests/support/temp_folder.hpp"

namespace hotprims::launcher {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Dialect kJdk17{17};

Arguments words(std::string_view line) {
  const auto pieces = split(line, ' ');
  return {pieces.begin(), pieces.end()};
}

LaunchPlan plan(std::string_view line, std::optional<std::string_view> class_path = {}) {
  Warnings warnings;
  auto planned = plan_launch(words(line), class_path, kJdk17, warnings);
  EXPECT_TRUE(planned) << line;
  return planned ? planned.value() : LaunchPlan{};
}

// What each line does is compared with the JDK's launcher in java/conformance. These tests are of
// the values in between, and of what no JDK can be asked.

TEST(Plan, OptionsEndAtTheMainClass) {
  const LaunchPlan main = plan("-cp a:b -Dx=1 -Xss2m Main -version @x");
  EXPECT_EQ(main.mode, Mode::kClass);
  EXPECT_EQ(main.target, "Main");
  EXPECT_THAT(main.arguments, ElementsAre("-version", "@x"));
  EXPECT_EQ(main.sizes.stack, 2 << 20);
  EXPECT_FALSE(main.prints_version);
  EXPECT_THAT(main.vm_options, ElementsAre("-Djava.class.path=a:b", "-Dx=1", "-Xss2m",
                                           "-Dsun.java.command=Main -version @x",
                                           "-Dsun.java.launcher=SUN_STANDARD"));
}

TEST(Plan, TheLastClassPathWins) {
  EXPECT_THAT(plan("Main").vm_options, Contains("-Djava.class.path=."));
  EXPECT_EQ(plan("Main", "env").vm_options.front(), "-Djava.class.path=env");
  const LaunchPlan jar = plan("--class-path=x -jar -Dy a.jar", "env");
  EXPECT_EQ(jar.mode, Mode::kJar);
  EXPECT_EQ(jar.vm_options.at(3), "-Djava.class.path=a.jar");
}

TEST(Plan, AnyLineHasSomethingToDoOrAMessage) {
  auto random = testing::seeded_random();
  const std::string valid = "-cp a -Xss1g --add-modules=x -p y -prof -mx1 -jar -m a/b Main arg";
  for (int i = 0; i < 10'000; ++i) {
    const Dialect dialect{8 + i % 18};
    Warnings warnings;
    const std::string variable = testing::mutate(std::string("-Da='b c' --source 9 @@x"), random);
    const auto all =
        expand_arguments(words(testing::mutate(valid, random)), variable, dialect, warnings);
    const auto planned = all ? plan_launch(all.value(), {}, dialect, warnings) : all.error();
    ASSERT_TRUE(planned ? planned.value().mode != Mode::kNothing ||
                              planned.value().usage != Usage::kNone
                        : planned.error().message.starts_with("Error: "));
  }
}

TEST(ArgFile, QuotingAnyArgumentsGivesThemBack) {
  auto random = testing::seeded_random();
  for (int i = 0; i < 5'000; ++i) {
    const Arguments found = split_arg_file(
        testing::mutate(std::string("a 'b \\\r\n c'#d\r\n\"e\\t\"f ''\n"), random), {25 + i % 2});
    std::string text;
    for (const std::string& argument : found) {
      text += '"';
      for (const char letter : argument) {
        text += {'\\', letter};
        if (letter == '\n') text.back() = 'n';
        if (letter == '\r') text.back() = 'r';
        if (std::string_view("nrtf").contains(letter)) {
          text.erase(text.size() - 2, 1);
        }
      }
      text += "\"\r\n";
    }
    ASSERT_EQ(split_arg_file(text, {25}), found) << text;
  }
}

TEST(JvmCfg, AnyTextGivesAVmOrAMessage) {
  auto random = testing::seeded_random();
  const std::string valid = "-server KNOWN\n-a ALIASED_TO -b\n-b ALIASED_TO -a\n-c WARN\n#\n";
  int chosen = 0;
  for (int i = 0; i < 5'000; ++i) {
    Warnings warnings;
    Arguments arguments = words("-c -a Main -c");
    const auto vms = parse_jvm_cfg(testing::mutate(valid, random), "jvm.cfg", kJdk17, warnings);
    const auto vm = vms ? choose_vm(vms.value(), arguments, {}, kJdk17, warnings) : vms.error();
    ASSERT_TRUE(vm || vm.error().message.starts_with("Error: "));
    ASSERT_EQ(arguments.back(), "-c");
    chosen += vm ? 1 : 0;
  }
  EXPECT_GT(chosen, 0);
}

TEST(ClassPath, ExpandsOnlyWildcardsThatMatchJars) {
  const testing::TempFolder folder;
  for (const auto* file : {"lib/a.jar", "lib/b.JAR", "lib/c.zip", "lib/sub/d.jar", "none/x"}) {
    folder.write(file);
  }
  const std::string expanded =
      expand_wildcards(concat("x::", folder / "lib/*:", folder / "none/*"));
  EXPECT_THAT(split(expanded, ':'),
              ::testing::UnorderedElementsAre("x", "", folder / "lib/a.jar", folder / "lib/b.JAR",
                                              folder / "none/*"));
}

class FindJdk : public ::testing::Test {
 protected:
  FindJdk() {
    for (const auto* file :
         {"new/bin/java", "new/lib/libjava.so", "shim/bin/java", "self",
          "old/jre/lib/amd64/libjava.so", "links/x", "alias/x", "copy/hotprims-java"}) {
      root.write(file);
    }
    root.write("new/release", "JAVA_VERSION_DATE=\"1\"\r\nJAVA_VERSION=\"21-ea\"\r\n");
    std::filesystem::create_symlink(root / "new/bin/java", root / "links/java");
    std::filesystem::create_symlink(root / "self", root / "alias/java");
    std::filesystem::create_symlink("hotprims-java", root / "copy/java");
  }

  static std::string told(const Result<Jdk>& jdk) {
    return jdk ? concat(jdk.value().release(), " ", jdk.value().lib.native()) : jdk.error().message;
  }

  testing::TempFolder root;
};

TEST_F(FindJdk, KnowsEachLayoutAndItsRelease) {
  EXPECT_EQ(told(jdk_at(root / "old")), "8 " + root / "old/jre/lib/amd64");
  EXPECT_EQ(told(jdk_at(root / "old/jre")), "8 " + root / "old/jre/lib/amd64");
  EXPECT_EQ(told(jdk_at(root / "new")), "21 " + root / "new/lib");
}

TEST_F(FindJdk, FollowsLinksOnThePathAndPassesOverOurOwn) {
  const std::string path =
      concat(root / "nowhere:", root / "alias:", root / "copy:", root / "links");
  EXPECT_EQ(told(jdk_on_path(path, root / "self")), "21 " + root / "new/lib");
}

TEST_F(FindJdk, TakesAnotherToolsJdkIfWeAreTheOnlyJava) {
  root.write("new/bin/keytool");
  std::filesystem::create_symlink(root / "new/bin/keytool", root / "alias/keytool");
  EXPECT_EQ(told(jdk_on_path(root / "alias", root / "self")), "21 " + root / "new/lib");
}

TEST_F(FindJdk, NamesWhatIsWrong) {
  EXPECT_THAT(told(jdk_at(root / "shim")), HasSubstr(root / "shim', which holds no JDK"));
  EXPECT_THAT(told(jdk_at(root / "gone")), HasSubstr("does not exist"));
  EXPECT_THAT(told(jdk_at(root / "new\r")), HasSubstr("CRLF"));
  EXPECT_THAT(told(jdk_on_path(root / "shim/bin", {})), HasSubstr("is not part of a JDK"));
  EXPECT_THAT(told(jdk_on_path(root / "nowhere", {})), HasSubstr("which is '" + root / "nowhere"));
}

}  // namespace
}  // namespace hotprims::launcher
