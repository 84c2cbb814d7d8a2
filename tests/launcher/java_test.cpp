#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "launcher/java/class_path.hpp"
#include "launcher/java/command_line.hpp"
#include "launcher/java/jdk.hpp"
#include "tests/support/mutate.hpp"
#include "tests/support/temp_folder.hpp"

namespace hotprims::launcher {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

LaunchPlan plan(std::string_view line, std::optional<std::string_view> class_path = {}) {
  auto planned = plan_launch(split(line, ' '), class_path);
  EXPECT_TRUE(planned) << line;
  return planned ? planned.value() : LaunchPlan{};
}

std::string refusal(std::string_view line) {
  const auto planned = plan_launch(split(line, ' '), {});
  return planned ? "" : planned.error().message;
}

TEST(CommandLine, OptionsEndAtTheMainClass) {
  const LaunchPlan main = plan("-cp a:b -Dx=1 -server -Xss2m Main -version @x");
  EXPECT_EQ(main.mode, Mode::kClass);
  EXPECT_EQ(main.target, "Main");
  EXPECT_THAT(main.arguments, ElementsAre("-version", "@x"));
  EXPECT_EQ(main.stack_size, 2U << 20U);
  EXPECT_FALSE(main.version);
  EXPECT_THAT(main.vm_options, ElementsAre("-Djava.class.path=a:b", "-Dx=1", "-Xss2m",
                                           "-Dsun.java.command=Main -version @x",
                                           "-Dsun.java.launcher=SUN_STANDARD"));
}

TEST(CommandLine, TheLastClassPathWins) {
  EXPECT_THAT(plan("Main").vm_options, Contains("-Djava.class.path=."));
  EXPECT_EQ(plan("Main", "env").vm_options.front(), "-Djava.class.path=env");
  const LaunchPlan jar = plan("--class-path=x -jar -Dy a.jar", "env");
  EXPECT_EQ(jar.mode, Mode::kJar);
  EXPECT_EQ(jar.vm_options.at(3), "-Djava.class.path=a.jar");
}

TEST(CommandLine, JoinsModuleOptionsToTheirValues) {
  const LaunchPlan module = plan("-p mods --add-opens a/b=c -m app/app.Main x");
  EXPECT_EQ(module.mode, Mode::kModule);
  EXPECT_THAT(module.arguments, ElementsAre("x"));
  EXPECT_THAT(module.vm_options, ::testing::IsSupersetOf({"--module-path=mods", "--add-opens=a/b=c",
                                                          "-Djdk.module.main=app"}));
}

TEST(CommandLine, VersionStopsTheLine) {
  EXPECT_EQ(plan("-version Main").mode, Mode::kNothing);
  EXPECT_EQ(plan("--version").version, Stream::kStdout);
  EXPECT_EQ(plan("-showversion Main").mode, Mode::kClass);
  EXPECT_TRUE(plan("-Dx=1").asked_for_nothing);
  EXPECT_FALSE(plan("-Xshare:dump").asked_for_nothing);
}

TEST(CommandLine, NamesWhatIsMissingOrUnsupported) {
  EXPECT_EQ(refusal("-cp"), "Error: -cp requires class path specification");
  EXPECT_EQ(refusal("-jar"), "Error: -jar requires jar file specification");
  EXPECT_THAT(refusal("@args Main"), HasSubstr("@args is not supported"));
  EXPECT_THAT(refusal("Main.java"), HasSubstr("running a source file is not supported"));
}

TEST(CommandLine, AnyLineGivesAPlanOrAMessage) {
  auto random = testing::seeded_random();
  const std::string valid = "-cp a -Xss1g --add-modules=x -p y -showversion -jar -m a/b Main arg";
  for (int i = 0; i < 20'000; ++i) {
    const std::string line = testing::mutate(valid, random);
    const auto planned = plan_launch(split(line, ' '), {});
    ASSERT_FALSE(planned ? planned.value().vm_options.empty() : planned.error().message.empty());
  }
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

class FindLibjvm : public ::testing::Test {
 protected:
  FindLibjvm() {
    for (const auto* file : {"new/bin/java", "new/lib/server/libjvm.so", "shim/bin/java", "self",
                             "old/jre/lib/amd64/server/libjvm.so",
                             "old/jre/lib/aarch64/server/libjvm.so", "links/x", "alias/x"}) {
      root.write(file);
    }
    std::filesystem::create_symlink(root / "new/bin/java", root / "links/java");
    std::filesystem::create_symlink(root / "self", root / "alias/java");
  }

  std::string found(std::string_view java_home, std::string_view path) {
    const auto libjvm = find_libjvm(java_home, path, root / "self");
    return libjvm ? libjvm.value().native() : libjvm.error().message;
  }

  testing::TempFolder root;
};

TEST_F(FindLibjvm, PrefersJavaHome) {
  EXPECT_THAT(found(root / "old", root / "links"), HasSubstr(root / "old/jre/lib"));
}

TEST_F(FindLibjvm, FollowsLinksOnThePathAndPassesOverItself) {
  EXPECT_EQ(found("", concat(root / "nowhere:", root / "alias:", root / "links")),
            root / "new/lib/server/libjvm.so");
}

TEST_F(FindLibjvm, NamesWhatIsWrong) {
  EXPECT_THAT(found(root / "shim", root / "links"), HasSubstr("JAVA_HOME is '" + root / "shim"));
  EXPECT_THAT(found("", root / "shim/bin"), HasSubstr("is not part of a JDK"));
  EXPECT_THAT(found("", root / "nowhere"), HasSubstr("no java on PATH"));
}

}  // namespace
}  // namespace hotprims::launcher
