// The audit's platforms, --load, exit statuses and JSON.

#include <elf.h>

#include <nlohmann/json.hpp>

#include "prims/os/file.hpp"
#include "tests/tools/audit/audited.hpp"

#define EXPECT_SAYS(audited, part) EXPECT_HAS((audited).text, part)

namespace hotprims::testing {
namespace {

namespace fs = std::filesystem;

class Audit : public ::testing::Test {
 protected:
  // Builds a library, and marks it as one for `machine`.
  void bundle(std::string_view path, std::string_view source, std::uint16_t machine = EM_NONE) {
    const std::string file = concat("classes/", path);
    shop.compile(file, concat(kPrelude, source));
    std::string bytes = os::read_file(shop / file).value();
    if (machine != EM_NONE) std::memcpy(&bytes[offsetof(Elf64_Ehdr, e_machine)], &machine, 2);
    shop.write(file, bytes);
  }

  Workshop shop;
};

TEST_F(Audit, ChecksEachPlatformOfANestedJarOnItsOwn) {
  shop.add_class("p/A", {"f()V", "g()V"});
  shop.add_class("q/Z", {"z()V"});
  shop.add_class("p/WindowsOnly", {"w()V"});
  bundle("p/Linux/amd64/libp.so", "EXPORT(Java_p_A_f) EXPORT(Java_p_A_g)", EM_X86_64);
  bundle("p/Linux/arm64/libp.so", "EXPORT(Java_p_A_f)", EM_AARCH64);
  bundle("libq_x86_64.so", "EXPORT(Java_q_Z_z)", EM_X86_64);  // is not expected on Arm
  shop.write("classes/p/Windows/amd64/p.dll", "MZ...");
  shop.write("classes/p/Mac/arm64/libp.dylib", "\xcf\xfa\xed\xfe...");
  shop.pack("classes", "app/BOOT-INF/lib/p.jar");
  shop.pack("app", "app.jar");

  const Audited audited = audit({shop / "app.jar"});
  EXPECT_EQ(audited.status, 1);
  EXPECT_EQ(starting_with(audited.verdicts, "FINDING"), Words{"FINDING [missing] p/A.g()V"});
  EXPECT_SAYS(audited, "p/A.g()V\n  platform: linux-aarch64\n");
  EXPECT_SAYS(audited, "linux-x86_64: 3 methods linked");
  EXPECT_SAYS(audited, "skipped [other-system] p/WindowsOnly.w()V");
  EXPECT_SAYS(audited, "p/Windows/amd64/p.dll: its format is PE");
  EXPECT_SAYS(audited, "libp.dylib: its format is Mach-O");
}

TEST_F(Audit, FindsAClassThatOnePlatformLacksAltogether) {
  shop.add_class("p/A", {"f()V"});
  bundle("avx2/libp.so", "EXPORT(Java_p_A_f)");
  bundle("sse/libp.so", "EXPORT(Java_p_Other_g)");
  const Audited audited = audit({shop.classes()});
  EXPECT_EQ(audited.verdicts,
            (Words{"FINDING [missing] p/A.f()V", "linked [short-name] p/A.f()V"}));
  EXPECT_SAYS(audited, "sse/libp.so\n  cause:");
}

TEST_F(Audit, FindsALibraryForAnotherProcessor) {
  shop.add_class("p/A", {"f()V"});
  bundle("linux-aarch64/libp.so", "EXPORT(Java_p_A_f)", EM_X86_64);
  bundle("linux-x86-64/libp.so", "EXPORT(Java_p_A_f)", EM_X86_64);
  const Audited audited = audit({shop.classes()});
  EXPECT_EQ(audited.verdicts,
            (Words{"FINDING [wrong-processor] p/A.f()V", "linked [short-name] p/A.f()V"}));
  EXPECT_SAYS(audited, "built for x86_64, and its path says aarch64");
}

TEST_F(Audit, TakesADamagedLibraryForAFindingIfBundledAndElseForBadInput) {
  shop.add_class("p/A", {"f()V"});
  bundle("libp.so", "EXPORT(Java_p_A_f)");
  fs::resize_file(shop / "classes/libp.so", 1000);
  const Audited bundled = audit({shop.classes()});
  EXPECT_EQ(bundled.status, 1);
  EXPECT_SAYS(bundled, "FINDING [damaged-library]");
  const Audited given = audit({shop / "classes/p", "--lib", shop / "classes/libp.so"});
  EXPECT_EQ(given.status, 2);
  EXPECT_SAYS(given, "libp.so: it ends at offset 1000");
}

TEST_F(Audit, ExitsWithTwoForBadInputAndThreeForUnknowns) {
  shop.add_class("p/A", {"f()V"});
  shop.write("empty/note.txt", "no library");
  shop.write("cut/A.class", class_with_natives("A", {"f()V"}).substr(0, 20));
  const std::vector<std::pair<Words, const char*>> bad{
      {{}, "JAR_OR_FOLDER is required"},
      {{shop / "none.jar"}, "none.jar: No such file"},
      {{shop / "empty"}, "no class file"},
      {{shop / "cut"}, "A.class: at offset"},
      {{shop.classes(), "--lib", shop / "empty/note.txt"}, "note.txt: it is in no library format"},
      {{shop.classes(), "--lib", shop / "none.so"}, "none.so: No such file"},
      {{shop.classes(), "--frobnicate"}, "--frobnicate"}};
  for (const auto& [arguments, message] : bad) {
    const Audited audited = audit(arguments);
    EXPECT_EQ(audited.status, 2) << message;
    EXPECT_SAYS(audited, message);
  }
  const Audited alone = audit({shop.classes()});
  EXPECT_EQ(alone.status, 3);
  EXPECT_EQ(alone.verdicts, Words{"unknown [no-library] p/A.f()V"});
}

TEST_F(Audit, WritesValidJsonAndTameTextWhateverTheNamesHold) {
  shop.add_class("p/A", {concat("\"\\\n\x1b𝒳", std::string(1, '\0'), "()V")});
  bundle("lib\xff\n.so", R"c(extern "C" void g() __asm__("\"Java_\xfe\""); void g() {})c");
  const auto tool = run_tool({"audit", "--json", shop.classes()});
  const auto json = nlohmann::json::parse(tool.out);
  EXPECT_EQ(json["exit_status"], tool.code);
  EXPECT_EQ(json["summary"]["findings"], 1);
  EXPECT_EQ(json["results"][0]["kind"], "missing");
  EXPECT_EQ(json["results"][0]["method"], concat("\"\\\n\x1b𝒳", std::string(1, '\0')));
  EXPECT_EQ(json["unused_exports"][0]["symbol"], "Java_\uFFFD");
  EXPECT_EQ(json["platforms"][0]["libraries"][0], shop / "classes/lib\uFFFD\n.so");
  EXPECT_SAYS(audit({shop.classes()}), "p/A.\"\\\\u000a\\u001b𝒳\\u0000()V\n");
}

// Neither name is in the library, and it leaves a mark if it is run.
constexpr std::string_view kBuildsItsTable = R"(
  ON_LOAD(
    fclose(fopen(getenv("MARK"), "w"));
    volatile char letter = 'f';
    char name[] = {letter, 0};
    char stale[] = {letter, letter, 0};
    JNINativeMethod rows[] = {ROW(name, "()V"), ROW(stale, "()V")};
    printf("noise");
    env->RegisterNatives(env->FindClass("p/A"), rows, getenv("STALE") ? 2 : 1))
)";

TEST_F(Audit, RunsALibraryOnlyWithLoadAndThenKnowsWhatItRegisters) {
  shop.add_class("p/A", {"f()V", "g()V"});
  bundle("libp.so", kBuildsItsTable);
  shop.pack("classes", "app/lib/p.jar");
  shop.pack("app", "app.jar");
  shop.write("tmp/only");
  Words environment{concat("MARK=", shop / "mark"), concat("TMPDIR=", shop / "tmp")};

  const Audited unloaded = audit({shop / "app.jar"}, environment);
  EXPECT_EQ(unloaded.status, 3);
  EXPECT_EQ(unloaded.verdicts,
            (Words{"unknown [run-time-table] p/A.f()V", "unknown [run-time-table] p/A.g()V"}));
  EXPECT_FALSE(fs::exists(shop / "mark"));

  environment.emplace_back("STALE=1");
  for (const std::string& jdk : jdks_on_hand()) {
    environment.push_back("JAVA_HOME=" + jdk);
    const Audited loaded = audit({shop / "app.jar", "--load"}, environment);
    EXPECT_EQ(loaded.verdicts, (Words{"FINDING [missing] p/A.g()V", "FINDING [stale-row] p/A.ff()V",
                                      "linked [registered] p/A.f()V"}))
        << jdk << loaded.text;
  }
  EXPECT_TRUE(fs::exists(shop / "mark"));
  EXPECT_EQ(std::distance(fs::directory_iterator(shop / "tmp"), {}), 1);
}

TEST_F(Audit, SurvivesAnOnLoadThatCrashesHangsOrFails) {
  shop.add_class("p/A", {"f()V"});
  bundle("libp.so", R"(ON_LOAD(
    REGISTER("p/A", ROW("f", "()V"));
    switch (*getenv("HOW")) {
      case 'c': *(volatile int*)8 = 0;
      case 'h': for (;;) pause();
      case 'e': puts("goodbye"); exit(7);
      case 't': env->FindClass("p/Gone"); return JNI_ERR;
      default: return 42;
    }))");
  for (const auto& [how, cause] : {std::pair{"crash", "JNI_OnLoad crashed: SIGSEGV in [libp.so+"},
                                   {"hang", "did not return within --load-timeout"},
                                   {"exit", "exited with status 7, after printing: goodbye"},
                                   {"throw", "threw java.lang.NoClassDefFoundError: p/Gone"},
                                   {"version", "returned 42, which is no JNI version"}}) {
    const Audited audited =
        audit({shop.classes(), "--load", "--load-timeout", *how == 'h' ? "3" : "60"},
              {concat("HOW=", how)});
    EXPECT_EQ(audited.status, 1);
    EXPECT_SAYS(audited, "FINDING [load-failed]");
    EXPECT_SAYS(audited, cause);
    EXPECT_SAYS(audited, "linked [registered] p/A.f()V");
  }
}

#ifdef __x86_64__  // Only its code is searched for calls.
TEST_F(Audit, FindsATableWhoseFunctionNothingCalls) {
  shop.add_class("p/A", {"a()V"});
  shop.add_class("p/B", {"b()V"});
  constexpr std::string_view kTables = R"(
    #define ADD(name, ...) [[gnu::noinline, gnu::visibility("hidden")]] \
      jint name(JNIEnv* env) { REGISTER(__VA_ARGS__); return JNI_OK; }
    ADD(add_a, "p/A", ROW("a", "()V"))
    ADD(add_b, "p/B", ROW("b", "()V"))
    [[gnu::noinline]] inline jint by_jump(JNIEnv* env) { return add_b(env); }
  )";
  const std::vector<std::pair<const char*, bool>> ways{
      {"", false},
      {"add_b(env)", true},
      {"by_jump(env)", true},
      {"auto* volatile pointer = add_b; pointer(env)", true},
      {"static auto* volatile in_data = add_b; in_data(env)", true}};
  for (const char* const optimisation : {"-O0", "-O2"}) {
    for (const auto& [way, is_called] : ways) {
      shop.compile("classes/libp.so", concat(kPrelude, kTables, "ON_LOAD(add_a(env); ", way, ")"),
                   {optimisation, "-s"});
      EXPECT_EQ(call_natives(shop.classes(), shop / "classes/libp.so", {"p/B"}),
                is_called ? "b: returned\n" : "b: UnsatisfiedLinkError\n");
      const Audited audited = audit({shop.classes()});
      EXPECT_EQ(starting_with(audited.verdicts, "FINDING"),
                is_called ? Words{} : Words{"FINDING [table-not-registered] p/B.b()V"})
          << way << optimisation;
    }
  }
}

TEST_F(Audit, TakesNoRowForStaleInATableThatIsNeverRegistered) {
  shop.add_class("p/A", {"a()V"});
  shop.compile("classes/libp.so", concat(kPrelude, R"(
    [[gnu::visibility("hidden")]] jint old(JNIEnv* env) { REGISTER("p/A", ROW("gone", "()V")); return 0; }
    ON_LOAD(REGISTER("p/A", ROW("a", "()V"))))"),
               {"-O2"});
  EXPECT_EQ(call_natives(shop.classes(), shop / "classes/libp.so", {"p/A"}), "a: returned\n");
  EXPECT_EQ(audit({shop.classes()}).verdicts, Words{"linked [table] p/A.a()V"});
}
#endif

TEST_F(Audit, BelievesALibraryThatLearnsItsPackageOnlyIfLoadSeesItDoSo) {
  shop.add_class("x/p/A", {"registerMore()V"});
  shop.add_class("x/p/B", {"b()V"});
  bundle("libp.so", R"c(
    #include <dlfcn.h>
    #include <string>
    static std::string shaded(const char* volatile name) {
      Dl_info info;
      dladdr((void*)f, &info);
      return std::string(strstr(info.dli_fname, "libx_") ? "x/" : "") + name;
    }
    static jint more(JNIEnv* env) { REGISTER(shaded("p/B").c_str(), ROW("b", "()V")); return 0; }
    ON_LOAD(REGISTER(shaded("p/A").c_str(), {(char*)"registerMore", (char*)"()V", (void*)more})))c");
  EXPECT_SAYS(audit({shop.classes(), "--load"}), "FINDING [renamed] x/p/B.b()V");
  fs::rename(shop / "classes/libp.so", shop / "classes/libx_p.so");
  EXPECT_EQ(
      audit({shop.classes(), "--load"}).verdicts,
      (Words{"linked [registered] x/p/A.registerMore()V", "unknown [run-time-table] x/p/B.b()V"}));
}

TEST_F(Audit, FollowsARegistrationToTheSuperclass) {
  shop.add_class("p/A", {"f()V"});
  shop.write("classes/p/B.class", class_with_natives("p/B", {}, "p/A"));
  bundle("libp.so", R"(ON_LOAD(REGISTER("p/B", ROW("f", "()V"))))");
  EXPECT_EQ(audit({shop.classes()}).verdicts, Words{"linked [table] p/A.f()V"});
  EXPECT_EQ(audit({shop.classes(), "--load"}).verdicts, Words{"linked [registered] p/A.f()V"});
}

TEST_F(Audit, DoubtsAMissingClassOnlyIfAnUncheckedLibraryMayServeIt) {
  shop.add_class("p/A", {"f()V"});
  shop.add_class("p/B", {"g()V"});
  bundle("libp.so", "");
  shop.write("classes/p.dll", "MZ Java_p_B_g");
  EXPECT_EQ(audit({shop.classes(), "--lib", shop / "classes/./libp.so"}).verdicts,
            (Words{"FINDING [missing] p/A.f()V", "skipped [other-system] p/B.g()V"}));
  shop.write("classes/p.dll", "MZ JNI_OnLoad");
  EXPECT_EQ(audit({shop.classes()}).verdicts,
            (Words{"unknown [no-library] p/A.f()V", "unknown [no-library] p/B.g()V"}));
}

TEST_F(Audit, LoadsALibraryAfterTheBundledOneThatItNeeds) {
  shop.add_class("p/A", {"f()V"});
  shop.compile("classes/libbase.so", "void base() {}", {"-Wl,-soname,libbase.so"});
  shop.compile(
      "classes/libp.so",
      concat(kPrelude, R"(void base(); ON_LOAD(base(); REGISTER("p/A", ROW("f", "()V"))))"),
      {shop / "classes/libbase.so"});
  EXPECT_EQ(audit({shop.classes(), "--load"}).verdicts, Words{"linked [registered] p/A.f()V"});
  fs::remove(shop / "classes/libbase.so");
  const Audited audited = audit({shop.classes(), "--load"});
  EXPECT_EQ(audited.status, 1);
  EXPECT_SAYS(audited, "it needs libbase.so");
}

TEST_F(Audit, LetsALibraryAnswerOnlyForTheClassesThatItServes) {
  shop.add_class("pipe/Pipe", {"close()V", "drain()V"});
  shop.add_class("hash/Hash", {"sum()V"});
  shop.add_class("third/Party", {"close()V", "other()V"});
  bundle("libpipe_x86_64.so", "EXPORT(Java_pipe_Pipe_close) EXPORT(Java_pipe_Pipe_drain)",
         EM_X86_64);
  const char* const hash = R"c(const char* word() { return "close"; }
                               ON_LOAD(REGISTER("hash/Hash", ROW("sum", "()V"))))c";
  bundle("libhash_linux_x86_64.so", hash, EM_X86_64);
  bundle("libhash_linux_aarch64.so", hash, EM_AARCH64);
  const Audited audited = audit({shop.classes()});
  EXPECT_EQ(starting_with(audited.verdicts, "FINDING"), Words{}) << audited.text;
  EXPECT_EQ(starting_with(audited.verdicts, "unknown"),
            (Words{"unknown [no-library] third/Party.close()V",
                   "unknown [no-library] third/Party.other()V"}));
}

TEST_F(Audit, JudgesAJarByItsOwnLibraryAndNotByAnotherJarsCopy) {
  shop.add_class("p/A", {"f()V", "g()V"});
  bundle("libp.so", "EXPORT(Java_p_A_f) EXPORT(Java_p_A_g)", EM_X86_64);
  shop.pack("classes", "lib/new.jar");
  fs::remove_all(shop.classes());
  shop.add_class("q/B", {"f()V"});
  bundle("libp.so", "EXPORT(Java_q_B_f) EXPORT(Java_p_A_f) EXPORT(Java_r_A_g)", EM_AARCH64);
  shop.pack("classes", "lib/old.jar");
  const Audited audited = audit({shop / "lib"});
  EXPECT_EQ(audited.status, 0) << audited.text;
}

TEST_F(Audit, FindsAShadedClassEvenBesideTheJarThatItCameFrom) {
  const char* const natives = R"(EXPORT(Java_p_A_f) ON_LOAD(REGISTER("p/B", ROW("g", "()V"))))";
  shop.add_class("p/A", {"f()V"});
  shop.add_class("p/B", {"g()V"});
  shop.pack("classes", "lib/original.jar");
  fs::remove_all(shop.classes());
  shop.add_class("shaded/A", {"f()V"});
  shop.add_class("shaded/B", {"g()V"});
  bundle("libp.so", natives);
  shop.pack("classes", "lib/fat.jar");
  for (const char* const input : {"lib/fat.jar", "lib"}) {
    EXPECT_EQ(starting_with(audit({shop / input}).verdicts, "FINDING"),
              (Words{"FINDING [renamed] shaded/A.f()V", "FINDING [renamed] shaded/B.g()V"}))
        << input;
  }
}

TEST_F(Audit, TellsAFaultOnceHoweverManyBuildsTheOtherJarsHave) {
  shop.add_class("p/A", {"f()V", "g()V"});
  bundle("libp.so", "EXPORT(Java_p_A_f)", EM_AARCH64);
  shop.pack("classes", "lib/p.jar");
  fs::remove_all(shop.classes());
  shop.add_class("q/B", {"f()V", "g()V"});
  bundle("one/libq.so", "EXPORT(Java_q_B_f) EXPORT(Java_q_B_g)", EM_AARCH64);
  bundle("two/libq.so", "EXPORT(Java_q_B_f)", EM_AARCH64);
  shop.pack("classes", "lib/q.jar");
  const Audited audited = audit({shop / "lib"});
  EXPECT_EQ(starting_with(audited.verdicts, "FINDING"),
            (Words{"FINDING [missing] p/A.g()V", "FINDING [missing] q/B.g()V"}));
  EXPECT_SAYS(audited, "p/A.g()V\n  platform: linux-aarch64\n");
  EXPECT_SAYS(audited,
              concat("q/B.g()V\n  platform: linux-aarch64 in ", shop / "lib/q.jar!/two\n"));
}

TEST_F(Audit, TellsAClassForWindowsFromOneWhoseLinuxBuildIsOutOfDate) {
  shop.add_class("p/Kernel32", {"init()V", "beep()V"});
  shop.add_class("p/Env", {"renamed()V"});
  bundle("libp.so", "EXPORT(Java_p_Kernel32_init) EXPORT(Java_p_Env_old)");
  shop.write("classes/p.dll", "MZ Java_p_Env_renamed");
  EXPECT_EQ(audit({shop.classes()}).verdicts,
            (Words{"FINDING [missing] p/Env.renamed()V", "linked [short-name] p/Kernel32.init()V",
                   "skipped [other-system] p/Kernel32.beep()V"}));
}

TEST_F(Audit, RefusesAClassWhoseNativesShareAVastName) {
  std::string bytes = class_with_natives("A", {concat(std::string(60'000, 'f'), "()V")});
  const std::string method = bytes.substr(bytes.size() - 10, 8);
  bytes.replace(bytes.size() - 12, 2, "\x07\xD0");
  for (int i = 1; i < 2000; ++i) bytes.insert(bytes.size() - 2, method);
  shop.write("classes/A.class", bytes);
  const Audited audited = audit({shop.classes()});
  EXPECT_EQ(audited.status, 2);
  EXPECT_SAYS(audited, "A.class: its native methods have over 8 MiB of names");
}

TEST_F(Audit, AndJavapEscapeNamesInErrors) {
  shop.write("classes/a\n\x1b[2J.class", "no class");
  shop.pack("classes", "app.jar");
  for (const char* const command : {"audit", "javap"}) {
    const auto tool = run_tool({command, shop / "app.jar"});
    EXPECT_HAS(tool.err, "app.jar!/a\\u000a\\u001b[2J.class: at offset");
  }
}

}  // namespace
}  // namespace hotprims::testing
