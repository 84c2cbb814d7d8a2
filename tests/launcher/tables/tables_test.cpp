// The `hotprims` command itself, `hotprims tables`, and the typed header as a user meets it.

#include <csignal>

#include "tests/launcher/audit/workshop.hpp"

#define EXPECT_HAS(text, part) EXPECT_NE((text).find(part), std::string::npos) << (text)

namespace hotprims::testing {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using End = launcher::ChildOutcome::End;

TEST(Tool, HasHelpForEachSubcommandAndExitsWithTwoForBadUsage) {
  for (const char* const command : {"audit", "tables"}) {
    const auto help = run_tool({command, "--help"});
    EXPECT_TRUE(help.succeeded());
    EXPECT_HAS(help.out, concat("Usage: hotprims ", command));
    EXPECT_HAS(run_tool({"--help"}).out, command);
  }
  EXPECT_HAS(run_tool({"javap", "-p", "java.lang.Object"}).out, "public native int hashCode();");
  EXPECT_TRUE(run_tool({"--version"}).out.starts_with("hotprims 0."));
  for (const Words& bad :
       {Words{}, {"nonsense"}, {"tables", "--generate"}, {"tables", "-cp", "."}}) {
    const auto tool = run_tool(bad);
    EXPECT_EQ(tool.code, 2);
    EXPECT_EQ(tool.out, "");
    EXPECT_NE(tool.err, "");
  }
}

TEST(Child, IsHeardOutHoweverItEnds) {
  const auto plain =
      run({"sh", "-c", "echo $A$HOME; head -c 300000 /dev/zero >&2; exit 3"}, {"A=a", "HOME"});
  EXPECT_EQ(plain.out, "a\n");
  EXPECT_EQ(plain.err.size(), 300'000U);
  EXPECT_EQ(plain.describe_end(), "exited with status 3");
  EXPECT_EQ(run({"no such program"}).code, 127);
  EXPECT_TRUE(run({"sh", "-c", "sleep 1000 &"}).succeeded());

  const auto killed = launcher::run_forked([] { return std::raise(SIGTERM); }, 60s).value();
  EXPECT_EQ(killed.end, End::kSignalled);
  EXPECT_EQ(killed.code, SIGTERM);
  EXPECT_EQ(launcher::run_child({{"sleep", "1000"}, {}, 50ms}).value().end, End::kTimedOut);
}

TEST(Tables, ShowsWhatIsReallyBound) {
  for (const std::string& jdk : jdks_on_hand()) {
    const auto tool = run_tool({"tables"}, {"JAVA_HOME=" + jdk});
    EXPECT_TRUE(tool.succeeded()) << tool.err;
    for (const char* const line :
         {"\njava/lang/Thread\n", "  ours      libhotprims.so  sleep",
          "  wrapped   libhotprims.so  interrupt0()V\n", "  the VM's  libhotprims.so  holdsLock(",
          "\njava/lang/Object\n  wrapped   libhotprims.so  wait",
          "  the VM's  libjvm.so       notifyAll()V\n",
          "misc/Unsafe\n  wrapped   libhotprims.so  park(ZJ)V\n",
          "  the VM's  libjvm.so       unpark("}) {
      EXPECT_HAS(tool.out, line);
    }
    const auto off = run_tool({"tables"}, {"JAVA_HOME=" + jdk, "HOTPRIMS_OPTIONS=off"});
    EXPECT_HAS(off.out, "  the VM's  libjvm.so       park(ZJ)V\n");
    EXPECT_EQ(off.out.find("  ours "), std::string::npos) << off.out;
  }
}

const Words kStrict{"-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"};

TEST(Generate, WritesATableThatCompilesLoadsAndPassesTheAudit) {
  const Words natives{
      "delete()V",       "EOF()I",          "f(ZBCSIJFD)J",
      "this.f([B[[I)[D", "f_2()V",          "f(Ljava/lang/Class;)Ljava/lang/String;",
      "größe1()F",       "größ\u00e91()F",  "$(Ljava/lang/Throwable;)V",
      "𝒳([Lp/A$é;)Z",    "a\"\\?\?=\n*()V", "__(Ljava/lang/Object;)Ljava/lang/Object;"};
  const Workshop shop;
  shop.add_class("p/A$é", natives);
  const auto tool = run_tool({"tables", "--generate", "p.A.é", "-cp", "none:" + shop.classes()});
  ASSERT_TRUE(tool.succeeded()) << tool.err;
  EXPECT_EQ(run_tool({"tables", "--generate", shop / "classes/p/A$é.class"}).out, tool.out);
  EXPECT_HAS(tool.out, "jdoubleArray native_f_2(JNIEnv* env, jobject /*self*/, jbyteArray");
  shop.compile("classes/libp.so", tool.out, kStrict);

  const std::string calls = call_natives(shop.classes(), shop / "classes/libp.so", {"p/A$é"});
  std::size_t stubs = 0;
  for (const std::string_view line : split(calls, '\n')) {
    stubs += line.ends_with(": UnsupportedOperationException") ? 1U : 0U;
  }
  EXPECT_EQ(stubs, natives.size()) << calls;
  const auto audit = run_tool({"audit", shop.classes()});
  EXPECT_TRUE(audit.succeeded()) << audit.out;
}

TEST(Generate, TakesAClassOfTheJdkWithManyNativesOrNone) {
  const Workshop shop;
  for (const auto& [name, part] : {std::pair{"java.lang.Thread", R"c(("start0", "()V"))c"},
                                   {"java.util.Map.Entry", "no native methods"}}) {
    const auto tool = run_tool({"tables", "--generate", name});
    EXPECT_HAS(tool.out, part);
    shop.compile("libp.so", tool.out, kStrict);
  }
  const auto missing = run_tool({"tables", "--generate", "no.Such"});
  EXPECT_EQ(missing.code, 2);
  EXPECT_HAS(missing.err, "there is no class no.Such");
}

TEST(Header, SaysWhyADescriptorDoesNotFit) {
  const Workshop shop;
  const auto compiler = shop.try_to_compile("libp.so", R"code(
    #include <hotprims/native_method.hpp>
    jint f(JNIEnv*, jclass, jlong, jstring);
    void g(JNIEnv*, jlong);
    constexpr auto a = hotprims::native_method<&f>("f", "(JI)I");
    constexpr auto b = hotprims::native_method<&f>("f", "(J)I");
    constexpr auto c = hotprims::native_method<&f>("f", "(JLjava/lang/String;I)I");
    constexpr auto d = hotprims::native_method<&f>("f", "(JLjava/lang/String;)V");
    constexpr auto e = hotprims::native_method<&f>("f", "(JLjava/lang/String)I");
    constexpr auto h = hotprims::native_method<&g>("g", "()V");)code");
  EXPECT_FALSE(compiler.succeeded());
  for (const char* const reason : {"it_has_another_type_for_parameter", "it_has_too_few_parameters",
                                   "it_has_too_many_parameters", "it_has_another_return_type",
                                   "it_is_malformed", "must_take_jobject_or_jclass"}) {
    EXPECT_HAS(compiler.err, reason);
  }
}

TEST(Header, RegistersTheRowsOfTheRunningReleaseAndNamesOneThatIsRefused) {
  const Workshop shop;
  shop.add_class("p/A", {"f()V"});
  shop.compile("libp.so", R"code(
    #include <array>
    #include <hotprims/register_natives.hpp>
    using namespace hotprims;
    void f(JNIEnv*, jclass) noexcept {}
    constexpr std::array kTable{native_method<&f>("f", "()V"),
                                native_method<&f>("ancient", "()V", until(7)),
                                native_method<&f>("future", "()V", since(999)),
                                native_method<&f>("gone", "()V", since(8))};
    extern "C" jint JNI_OnLoad(JavaVM* vm, void*) {
      JNIEnv* env;
      vm->GetEnv((void**)&env, JNI_VERSION_1_8);
      return register_natives(env, "p/A", kTable) ? JNI_VERSION_1_8 : JNI_ERR;
    })code");
  for (const std::string& jdk : jdks_on_hand()) {
    EXPECT_EQ(call_natives(shop.classes(), shop / "libp.so", {"p/A"}, jdk),
              "load: java.lang.NoSuchMethodError: cannot register p/A.gone()V: the class has no "
              "native method of that name and descriptor\n");
  }
}

TEST(Example, BuildsRunsAndPassesTheAudit) {
  const Workshop shop;
  const std::string java = concat(HOTPRIMS_JDK, "/bin/java");
  for (const Words& step :
       {Words{HOTPRIMS_CMAKE, "-S", concat(HOTPRIMS_SOURCE_DIR, "/examples/checksum"), "-B",
              shop.path(), "-GNinja", concat("-DCMAKE_PREFIX_PATH=", HOTPRIMS_PACKAGE)},
        {HOTPRIMS_CMAKE, "--build", shop.path()},
        {HOTPRIMS_TOOL, "audit", shop / "checksum.jar", "--lib", shop / "libchecksum.so"},
        {HOTPRIMS_TOOL, "audit", shop / "checksum.jar", "--lib", shop / "libchecksum.so",
         "--load"}}) {
    const auto done = run(step, {concat("JAVA_HOME=", HOTPRIMS_JDK)});
    ASSERT_TRUE(done.succeeded()) << done.out << done.err;
  }
  EXPECT_EQ(run({java, "-cp", shop / "checksum.jar", "-Djava.library.path=" + shop.path(),
                 "example.Checksum", "Wikipedia"})
                .out,
            "Adler-32 of Wikipedia: 11e60398\n");
}

}  // namespace
}  // namespace hotprims::testing
