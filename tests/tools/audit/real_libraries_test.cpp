// The audit of Debian's JNI libraries, and of the JDKs' own.

#include "tests/tools/audit/audited.hpp"

namespace hotprims::testing {
namespace {

namespace fs = std::filesystem;

class AuditOfDebian : public ::testing::Test {
 protected:
  static std::string jar(std::string_view name) { return concat("/usr/share/java/", name, ".jar"); }
  static std::string library(std::string_view name) {
    return concat(HOTPRIMS_DEBIAN_JNI, "/lib", name, ".so");
  }

  void SetUp() override {
    for (const char* const name :
         {"lz4-java", "snappyjava", "sqlitejdbc", "jnidispatch.system", "netty-tcnative"}) {
      if (!fs::exists(library(name))) GTEST_SKIP() << library(name) << " is not installed";
    }
  }

  Workshop shop;
};

TEST_F(AuditOfDebian, FindsLz4SqliteAndJnaClean) {
  for (const auto& [classes, natives] : {std::pair{"lz4-java", "lz4-java"},
                                         {"sqlite-jdbc", "sqlitejdbc"},
                                         {"jna", "jnidispatch.system"}}) {
    for (const char* const option : {"--verbose", "--load"}) {
      const Audited audited = audit({jar(classes), "--lib", library(natives), option});
      EXPECT_EQ(audited.status, 0) << audited.text;
      EXPECT_GT(audited.verdicts.size(), 15U);
    }
  }
}

TEST_F(AuditOfDebian, LeavesJnasDirectMappingUnknown) {
  shop.write("C.java", R"(class C {
    static { com.sun.jna.Native.register("c"); }
    static native int getpid();
  })");
  ASSERT_TRUE(
      run({concat(HOTPRIMS_JDK, "/bin/javac"), "-cp", jar("jna"), shop / "C.java"}).succeeded());
  const Audited audited = audit({shop / "C.class", "--lib", library("jnidispatch.system")});
  EXPECT_EQ(audited.verdicts, Words{"unknown [jna] C.getpid()I"});
}

// Debian builds Snappy's library without BitShuffle.
TEST_F(AuditOfDebian, FindsInSnappyOnlyWhatTheVmCannotLink) {
  const std::string type = "org/xerial/snappy/BitShuffleNative";
  const Audited audited = audit({jar("snappy-java"), "--lib", library("snappyjava")});
  const Words findings = starting_with(audited.verdicts, "FINDING");
  EXPECT_EQ(findings, starting_with(audited.verdicts, "FINDING [missing] " + type));
  EXPECT_GT(starting_with(audited.verdicts, "linked").size(), 10U);
  if (findings.empty()) return;
  const std::string calls = call_natives(jar("snappy-java"), library("snappyjava"), {type});
  EXPECT_EQ(split(calls, '\n').size(), findings.size() + 1);
  for (const std::string_view call : split(trim(calls), '\n')) {
    EXPECT_TRUE(call.ends_with(": UnsatisfiedLinkError")) << call;
  }
}

// It loads only under the name that its Java code asks for, which is not that of Debian's file.
TEST_F(AuditOfDebian, LeavesNettysRunTimeRowsUnknownUntilItIsLoaded) {
  const std::string copy = shop / "libnetty_tcnative.so";
  fs::copy_file(library("netty-tcnative"), copy);
  EXPECT_EQ(audit({jar("netty-tcnative"), "--lib", library("netty-tcnative")}).status, 3);
  const Audited loaded = audit({jar("netty-tcnative"), "--lib", copy, "--load"});
  EXPECT_EQ(loaded.status, 0) << loaded.text;
  EXPECT_GT(starting_with(loaded.verdicts, "linked [registered]").size(), 200U);
}

TEST(AuditOfTheJdk, TakesNoMethodThatTheVmBindsForMissing) {
  for (const std::string& jdk : jdks_on_hand()) {
    const Audited audited = audit({jdk});
    // JDK 8's version scripts do leave out two functions that it has.
    for (const std::string& finding : starting_with(audited.verdicts, "FINDING")) {
      EXPECT_TRUE(finding == "FINDING [hidden] sun/awt/X11GraphicsConfig.getNumColors()I" ||
                  finding.starts_with("FINDING [hidden] sun/management/Flag.setDoubleValue("))
          << jdk << ": " << finding;
    }
    for (const char* const verdict :
         {"linked [table] java/lang/Thread.start0()V",
          "linked [table] java/lang/Class.getSuperclass(",
          "linked [vm] java/lang/invoke/MethodHandle.invokeExact(", "misc/Unsafe.park(ZJ)V in",
          "linked [short-name] java/io/FileInputStream.open0("}) {
      EXPECT_NE(audited.text.find(verdict), std::string::npos) << jdk << ": " << verdict;
    }
    EXPECT_EQ(starting_with(audited.verdicts, "unknown [jdk-unimplemented] java/lang/O"), Words{});
  }
}

}  // namespace
}  // namespace hotprims::testing
