#include "tests/support/workshop.hpp"

namespace hotprims::testing {
namespace {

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

Words strict() { return {"-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"}; }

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
  shop.compile("classes/libp.so", tool.out, strict());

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
    shop.compile("libp.so", tool.out, strict());
  }
  const auto missing = run_tool({"tables", "--generate", "no.Such"});
  EXPECT_EQ(missing.code, 2);
  EXPECT_HAS(missing.err, "there is no class no.Such");
}

}  // namespace
}  // namespace hotprims::testing
