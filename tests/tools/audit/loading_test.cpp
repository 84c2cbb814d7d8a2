// Whether a library will load. A stock VM confirms each verdict on this machine.

#include "tests/tools/audit/audited.hpp"

namespace hotprims::testing {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCallsCore =
    R"(extern "C" void core(); extern "C" void Java_p_A_f() { core(); })";

class Loading : public ::testing::Test {
 protected:
  Loading() { shop.add_class("p/A", {"f()V"}); }

  void build(std::string_view file, std::string_view source, Words flags = {}) const {
    flags.emplace_back("-Wl,--as-needed");  // It holds for the C++ library, which comes last.
    shop.compile(file, source, flags);
  }

  void build_core(std::string_view file, std::string_view version = "") const {
    Words flags{"-Wl,-soname,libcore.so.3"};
    if (!version.empty()) {
      shop.write("core.map", concat(version, " { global: core; };"));
      flags.push_back(concat("-Wl,--version-script=", shop / "core.map"));
    }
    build(file, R"(extern "C" void core() {})", flags);
  }

  // The kinds of all that is said of libraries, and then the text.
  [[nodiscard]] std::string verdict(Words options = {}, Words environment = {}) {
    options.push_back(shop.classes());
    const Audited audited = audit(std::move(options), std::move(environment));
    text = audited.text;
    std::string kinds;
    for (const std::string& line : audited.verdicts) {
      if (!line.starts_with("linked")) kinds += line.substr(0, line.find(']') + 1);
    }
    EXPECT_EQ(audited.status, kinds.contains("FINDING") ? 1 : kinds.empty() ? 0 : 3) << text;
    return kinds;
  }

  [[nodiscard]] bool works_in_java() const {
    const auto java = run({concat(HOTPRIMS_JDK, "/bin/java"), "-XX:TieredStopAtLevel=1", "-cp",
                           concat(HOTPRIMS_ORACLE_JAR, ":", shop.classes()), "CallNatives",
                           shop / "classes/libp.so", "p.A"});
    return java.out == "f: returned\n";
  }

  void expect_finding(std::string_view kind, std::string_view cause) {
    EXPECT_FALSE(works_in_java());
    for (const Words& options : {Words{}, Words{"--load"}}) {
      EXPECT_EQ(verdict(options), concat("FINDING [", kind, "]"));
      EXPECT_HAS(text, cause);
    }
  }

  void expect_clean() {
    EXPECT_TRUE(works_in_java());
    EXPECT_EQ(verdict(), "");
    EXPECT_EQ(verdict({"--load"}), "");
  }

  Workshop shop;
  std::string text;
};

TEST_F(Loading, ANeededLibraryIsSearchedForAsTheLoaderDoes) {
  build_core("elsewhere/libcore.so.3");
  const std::string core = shop / "elsewhere/libcore.so.3";
  build("classes/libp.so", kCallsCore, {core});
  expect_finding("missing-dependency",
                 "it needs libcore.so.3, which is neither bundled nor on this");
  EXPECT_EQ(verdict({}, {concat("LD_LIBRARY_PATH=", shop / "elsewhere")}), "");
  EXPECT_EQ(verdict({"--lib", core}), "");
  build("classes/libp.so", kCallsCore, {core, "-Wl,-rpath,$ORIGIN/../elsewhere"});
  expect_clean();
}

TEST_F(Loading, ALibraryThatOnLoadMayOpenIsInDoubtUntilItIsThereOrLoadTells) {
  const auto build_with = [this](const char* failure) {
    build("classes/libp.so",
          concat(kPrelude, R"(
      #include <dlfcn.h>
      EXPORT(Java_p_A_f)
      ON_LOAD(if (!dlopen("libcore.so", RTLD_NOW) && !dlopen("libcore.so.3", RTLD_NOW)) )",
                 failure, ")"),
          {"-Wl,-rpath,$ORIGIN/../elsewhere"});
  };
  build_with("getpid()");
  EXPECT_TRUE(works_in_java());
  EXPECT_EQ(verdict({"--load"}), "");

  build_with("return JNI_ERR");
  EXPECT_FALSE(works_in_java());
  for (const auto& [option, kind] : {std::pair{"--verbose", "unknown [run-time-dependency]"},
                                     {"--load", "FINDING [load-failed]"}}) {
    EXPECT_EQ(verdict({option}), kind);
    EXPECT_HAS(text, "may open libcore.so, libcore.so.3, which is neither bundled nor on this");
  }
  build_core("elsewhere/libcore.so.3");
  expect_clean();
}

TEST_F(Loading, AHeadlessJdkLacksLibjawt) {
  build("whole/lib/libjawt.so", R"(extern "C" void JAWT_GetAWT() {})", {"-Wl,-soname,libjawt.so"});
  build("classes/libp.so",
        R"(extern "C" { void JAWT_GetAWT(); void Java_p_A_f() { JAWT_GetAWT(); } })",
        {shop / "whole/lib/libjawt.so"});
  shop.write("whole/lib/libjava.so", "");
  shop.write("headless/lib/libjava.so", "");
  EXPECT_EQ(verdict({}, {"JAVA_HOME=" + shop / "whole"}), "");
  EXPECT_EQ(verdict({"--target", "/"}, {"JAVA_HOME=" + shop / "headless"}), "");
  EXPECT_EQ(verdict({}, {"JAVA_HOME=" + shop / "headless"}), "FINDING [missing-dependency]");
  EXPECT_HAS(text, "it needs libjawt.so, which the JDK in ");
}

TEST_F(Loading, OnlyAnRpathServesTheLibrariesThatItBringsIn) {
  build_core("elsewhere/libcore.so.3");
  build("elsewhere/libmiddle.so", R"(extern "C" { void core(); void middle() { core(); } })",
        {shop / "elsewhere/libcore.so.3", "-Wl,-soname,libmiddle.so"});
  const auto build_with = [this](const char* tags) {
    build("classes/libp.so", R"(extern "C" { void middle(); void Java_p_A_f() { middle(); } })",
          {shop / "elsewhere/libmiddle.so", concat("-Wl,", tags, ",-rpath,", shop / "elsewhere")});
  };
  build_with("--disable-new-dtags");
  expect_clean();
  build_with("--enable-new-dtags");
  expect_finding("missing-dependency", "it brings in libmiddle.so, which needs libcore.so.3");
}

TEST_F(Loading, ANewerGlibcIsAFindingHereAndNotOnATargetThatHasIt) {
  shop.write("new.map", "GLIBC_2.99 { global: core; };");
  build("new/libm.so.6", R"(extern "C" void core() {})",
        {concat("-Wl,-soname,libm.so.6,--version-script=", shop / "new.map")});
  build("classes/libp.so", kCallsCore, {shop / "new/libm.so.6"});
  expect_finding("missing-version", "needs version GLIBC_2.99 of libm.so.6, for core, and this");
  EXPECT_EQ(verdict({"--target", "glibc-2.100"}), "");
  EXPECT_EQ(verdict({"--target", "glibc-2.17"}), "FINDING [missing-version]");
  EXPECT_HAS(text, "glibc-2.17 has glibc 2.17");
}

TEST_F(Loading, AnUndefinedSymbolStopsTheLoadOrTheFirstCall) {
  build("classes/libp.so", kCallsCore, {"-Wl,-z,lazy"});
  expect_finding("undefined-function", "defines core, so the first call ends the process");
  EXPECT_EQ(verdict({"--target", "glibc-2.17"}), "FINDING [undefined-function]");
  build("classes/libp.so", kCallsCore, {"-Wl,-z,now"});
  expect_finding("undefined-symbol", "defines core, so it will not load");
}

TEST_F(Loading, WhatEveryJvmHasNeedNotBeAskedFor) {
  build("classes/libp.so", R"(extern "C" {
    int cos(); int JVM_CurrentTimeMillis(); [[gnu::weak]] void optional();
    void Java_p_A_f() { cos(); JVM_CurrentTimeMillis(); if (optional) optional(); } })",
        {"-nostdlib", "-fno-builtin", "-Wl,-z,now"});
  expect_clean();
}

TEST_F(Loading, OnlyALittleStaticTlsIsLeft) {
  const auto build_with = [this](int bytes, const char* model) {
    build("classes/libp.so",
          concat("thread_local char a[", bytes, R"(]; extern "C" void Java_p_A_f() { a[0] = 1; })"),
          {concat("-ftls-model=", model)});
  };
  build_with(8192, "global-dynamic");
  expect_clean();
  build_with(512, "initial-exec");
  expect_clean();
  EXPECT_HAS(verdict({"--target", "musl"}), "FINDING [static-tls]");
  build_with(8192, "initial-exec");
  expect_finding("static-tls", "8192 bytes of static thread-local storage");
}

TEST_F(Loading, LibrariesMayNeedEachOther) {
  build("classes/libq.so", R"(extern "C" void core() {})");
  const Words near{concat("-L", shop.classes()), "-Wl,-rpath,$ORIGIN,--no-as-needed"};
  build("classes/libp.so", kCallsCore, {near[0], near[1], "-lq"});
  build("libq.so", R"(extern "C" void core() {})", {near[0], near[1], "-lp"});
  fs::rename(shop / "libq.so", shop / "classes/libq.so");
  expect_clean();
}

TEST_F(Loading, OnlyTheTargetsProcessorCounts) {
  build("classes/libp.so", kCallsCore, {"-Wl,-z,execstack"});
  EXPECT_EQ(verdict({"--target", "glibc-2.41-riscv64"}), "");
  EXPECT_HAS(text, "loading on glibc-2.41-riscv64: 0 libraries checked");
}

TEST_F(Loading, AnExecutableStackIsRefusedByNewerGlibcs) {
  build("classes/libp.so", R"(extern "C" void Java_p_A_f() {})", {"-Wl,-z,execstack"});
  EXPECT_EQ(verdict({"--target", "glibc-2.40"}), "");
  EXPECT_EQ(verdict({"--target", "glibc-2.41"}), "FINDING [executable-stack]");
}

TEST_F(Loading, OnlyLoadRunsInitialisers) {
  build("classes/libp.so", R"(extern "C" void Java_p_A_f() {}
    [[gnu::constructor]] static void start() { __builtin_trap(); })");
  EXPECT_EQ(verdict(), "");
  EXPECT_EQ(verdict({"--load"}), "FINDING [load-failed]");
  EXPECT_HAS(text, "an initialiser of the library crashed");
}

TEST_F(Loading, ABuildForTheOtherLibcIsAFindingOnlyIfNothingElseIsMeantForTheTarget) {
  build("musl/libc.musl-x.so.1", R"(extern "C" void core() {})", {"-Wl,-soname,libc.musl-x.so.1"});
  const Words for_musl{"-nostdlib", shop / "musl/libc.musl-x.so.1"};
  build("classes/libp.so", kCallsCore, for_musl);
  expect_finding("wrong-libc", "it is built for musl, and this machine has glibc");
  EXPECT_EQ(verdict({"--target", "musl"}), "");

  build(
      "classes/libp.so",
      R"(extern "C" { int gnu_get_libc_version(); void Java_p_A_f() { gnu_get_libc_version(); } })");
  EXPECT_EQ(verdict({"--target", "musl"}), "FINDING [wrong-libc]");
  build("classes/libp.so", R"(extern "C" { int getpid(); void Java_p_A_f() { getpid(); } })");
  EXPECT_EQ(verdict({"--target", "musl"}), "unknown [other-libc]");
  build("classes/libp-musl.so", kCallsCore, for_musl);
  EXPECT_EQ(verdict({"--target", "musl"}), "");
  expect_clean();
}

TEST_F(Loading, ARootFolderIsJudgedByItsOwnFilesAndLinks) {
  build_core("new/libcore.so.3", "CORE_2");
  build("classes/libp.so", kCallsCore, {shop / "new/libcore.so.3"});
  EXPECT_EQ(verdict({"--target", "glibc-2.17"}), "unknown [unknown-dependency]");

  shop.write("libc.map", "GLIBC_2.2.5 { global: *; }; GLIBC_2.17 {};");
  build("root/usr/lib64/libc.so.6", "",
        {"-nostdlib", concat("-Wl,--version-script=", shop / "libc.map")});
  const Words target{"--target", shop / "root"};
  EXPECT_EQ(verdict(target), "FINDING [missing-dependency]");
  fs::create_symlink("/opt/core/libcore.so.3.0", shop / "root/usr/lib64/libcore.so.3");
  build_core("root/opt/core/libcore.so.3.0", "CORE_1");
  EXPECT_EQ(verdict(target), "FINDING [missing-version]");
  build_core("root/opt/core/libcore.so.3.0", "CORE_2");
  EXPECT_EQ(verdict(target), "");

  for (const auto& [name, message] : {std::pair{shop / "new", "has neither glibc nor musl"},
                                      {"glibc", "is none of glibc-VERSION, musl, and a root"}}) {
    const Audited audited = audit({shop.classes(), "--target", name});
    EXPECT_EQ(audited.status, 2);
    EXPECT_HAS(audited.text, message);
  }
}

}  // namespace
}  // namespace hotprims::testing
