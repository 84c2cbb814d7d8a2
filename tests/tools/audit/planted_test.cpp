// One library for each way of linking, and for each fault. A stock VM confirms every verdict.

#include <map>

#include "tests/tools/audit/audited.hpp"

namespace hotprims::testing {
namespace {

struct Case {
  const char* name;
  std::map<std::string, Words> classes;
  const char* source;
  Words verdicts;
  Words says{};  // of the cause and the fix
  Words flags{};
};

// clang-format off
std::vector<Case> cases() { return {
  {"ShortAndLongNames", {{"p/A", {"f()V", "g(I)V", "g([[Ljava/lang/String;)V"}}},
   "EXPORT(Java_p_A_f) EXPORT(Java_p_A_g__I) EXPORT(Java_p_A_g___3_3Ljava_lang_String_2) EXPORT(Java_p_A_old)",
   {"linked [long-name] p/A.g(I)V", "linked [long-name] p/A.g([[Ljava/lang/String;)V", "linked [short-name] p/A.f()V"},
   {"unused exports of", "\n  Java_p_A_old\n"}},
  {"EscapedNames", {{"p_q/A$B", {"_f_1()V", "größe()V", "𝒳()V"}}},
   "EXPORT(Java_p_1q_A_00024B__1f_11) EXPORT(Java_p_1q_A_00024B_gr_000f6_000dfe) EXPORT(Java_p_1q_A_00024B__0d835_0dcb3)",
   {"linked [short-name] p_q/A$B._f_1()V", "linked [short-name] p_q/A$B.größe()V", "linked [short-name] p_q/A$B.𝒳()V"}},
  {"Missing", {{"p/A", {"f()V", "g()V"}}}, R"c(EXPORT(Java_p_A_f) ON_LOAD(env->FindClass("p/A")))c",
   {"FINDING [missing] p/A.g()V", "linked [short-name] p/A.f()V"}, {"export Java_p_A_g,"}},
  {"Shaded", {{"shaded/p/A", {"f()V"}}}, "EXPORT(Java_p_A_f)",
   {"FINDING [renamed] shaded/p/A.f()V"}, {"class name p/A", "Java_shaded_p_A_f"}},
  {"Obfuscated", {{"a/b", {"f()V", "g()V"}}}, "EXPORT(Java_p_A_f) EXPORT(Java_p_A_g)",
   {"FINDING [renamed] a/b.f()V", "FINDING [renamed] a/b.g()V"}, {"Keep the class as p/A"}},
  {"ShadedTable", {{"shaded/p/A", {"f()V"}}}, R"c(ON_LOAD(REGISTER("p/A", ROW("f", "()V"))))c",
   {"FINDING [renamed] shaded/p/A.f()V"}, {"class name p/A"}},
  {"NoExternC", {{"p/A", {"f()V"}}}, "JNIEXPORT void Java_p_A_f(JNIEnv*, jclass) {}",
   {"FINDING [cxx-linkage] p/A.f()V"}, {"_Z10Java_p_A_fP7JNIEnv_P7_jclass", R"c(Declare it extern "C")c"}, {"-s"}},
  {"WrongReceiver", {{"p/A", {"f()V", "this.g()V"}}},
   R"c(extern "C" { void Java_p_A_f(JNIEnv*, jclass); void Java_p_A_g(JNIEnv*, jobject); })c"
   "void Java_p_A_f(JNIEnv*, jobject) {} void Java_p_A_g(JNIEnv*, jclass) {}",
   {"FINDING [receiver-mismatch] p/A.f()V", "FINDING [receiver-mismatch] p/A.g()V"},
   {"second parameter a jclass", "second parameter a jobject"}, {"-fvisibility=hidden"}},
  {"Hidden", {{"p/A", {"f()V"}}}, R"c(extern "C" void Java_p_A_f() {})c",
   {"FINDING [hidden] p/A.f()V"}, {"Declare it JNIEXPORT"}, {"-fvisibility=hidden"}},
  {"HiddenAndStripped", {{"p/A", {"f()V"}}}, R"c(extern "C" void Java_p_A_f() {})c",
   {"FINDING [missing] p/A.f()V"}, {"hidden and stripped"}, {"-fvisibility=hidden", "-s"}},
  {"Underscore", {{"my_p/A", {"do_it()V", "get_1st()V"}}}, "EXPORT(Java_my_p_A_do_it) EXPORT(Java_my_p_A_get_1st)",
   {"FINDING [wrong-escape] my_p/A.do_it()V", "FINDING [wrong-escape] my_p/A.get_1st()V"},
   {"'_' as _1", "Rename it to Java_my_1p_A_do_1it.", "Rename it to Java_my_1p_A_get_11st."}},
  {"NestedClass", {{"p/A$B", {"f()V", "g()V"}}}, "EXPORT(Java_p_A_B_f) EXPORT(Java_p_A$B_g)",
   {"FINDING [wrong-escape] p/A$B.f()V", "FINDING [wrong-escape] p/A$B.g()V"}, {"Rename it to Java_p_A_00024B_f."}},
  {"NotAscii", {{"p/A", {"café()V", "größe()V", "naïve()V"}}},
   "EXPORT(Java_p_A_café) EXPORT(Java_p_A_groesse) EXPORT(Java_p_A_na_000EFve)",
   {"FINDING [wrong-escape] p/A.café()V", "FINDING [wrong-escape] p/A.größe()V", "FINDING [wrong-escape] p/A.naïve()V"},
   {"not ASCII", "Rename it to Java_p_A_caf_000e9.", "Rename it to Java_p_A_na_000efve."}},
  {"KotlinCompanion", {{"p/A$Companion", {"this.f()V"}}}, "EXPORT(Java_p_A_f)",
   {"FINDING [kotlin-name] p/A$Companion.f()V"}, {"Mark it @JvmStatic, or rename the export to Java_p_A_00024Companion_f."}},
  {"KotlinJvmStatic", {{"p/A", {"f()V", "g()V"}}}, "EXPORT(Java_p_A_00024Companion_f) EXPORT(Java_p_A_Companion_g)",
   {"FINDING [kotlin-name] p/A.f()V", "FINDING [kotlin-name] p/A.g()V"}, {"in the outer class", "Rename the export to Java_p_A_g."}},
  {"KotlinSuffixes", {{"p/A", {"f$app_main()V", "g-WZ4Q5Ns(I)V"}}}, "EXPORT(Java_p_A_f) EXPORT(Java_p_A_g)",
   {"FINDING [kotlin-name] p/A.f$app_main()V", "FINDING [kotlin-name] p/A.g-WZ4Q5Ns(I)V"},
   {"an internal function", "a value class", "Java_p_A_g_0002dWZ4Q5Ns."}},
  {"KotlinFile", {{"p/CodecKt", {"f()V"}}}, "EXPORT(Java_p_Codec_f)",
   {"FINDING [kotlin-name] p/CodecKt.f()V"}, {"@file:JvmName"}},
  {"OtherParameters", {{"p/A", {"f(J)V"}}}, "EXPORT(Java_p_A_f__I)",
   {"FINDING [wrong-parameters] p/A.f(J)V"}, {"for the parameters (I)"}},
  {"StartsWithADigit", {{"p/A", {"1f()V"}}}, "EXPORT(Java_p_A_1f)", {"FINDING [unexportable-name] p/A.1f()V"}},
  {"CapturedOverloads", {{"p/A", {"f(I)V", "f(J)V"}}}, R"c(EXPORT(Java_p_A_f) extern "C" void Java_p_A_f__J() { abort(); })c",
   {"FINDING [captured-overload] p/A.f(I)V", "FINDING [captured-overload] p/A.f(J)V"}, {"here Java_p_A_f__I."}},
  {"OverloadInATable", {{"p/A", {"f(I)V", "f(J)V"}}}, R"c(EXPORT(Java_p_A_f) ON_LOAD(REGISTER("p/A", ROW("f", "(J)V"))))c",
   {"linked [short-name] p/A.f(I)V", "linked [table] p/A.f(J)V"}},
  {"TablesOfTwoClasses", {{"p/A", {"init()V", "read()V"}}, {"p/B", {"init()V", "thread()V"}}},
   R"c(ON_LOAD(REGISTER("p/A", ROW("init", "()V"), ROW("read", "()V")))c"
   R"c(        REGISTER("p/B", ROW("init", "()V"), ROW("thread", "()V"))))c",
   {"linked [table] p/A.init()V", "linked [table] p/A.read()V", "linked [table] p/B.init()V", "linked [table] p/B.thread()V"},
   {}, {"-O2", "-s"}},
  {"LeftOutOfATable", {{"p/A", {"f()V", "forgotten()V"}}}, R"c(ON_LOAD(REGISTER("p/A", ROW("f", "()V"))))c",
   {"FINDING [missing] p/A.forgotten()V", "linked [table] p/A.f()V"}},
  {"RemovedByAShrinker", {{"p/A", {"f()V"}}}, R"c(ON_LOAD(REGISTER("p/A", ROW("f", "()V"), ROW("gone", "(I)V"))))c",
   {"FINDING [stale-row] p/A.gone(I)V", "linked [table] p/A.f()V"}, {"NoSuchMethodError", "-keepclasseswithmembers"}, {"-s"}},
  {"OneOverloadRemoved", {{"p/A", {"f(I)V"}}}, R"c(ON_LOAD(REGISTER("p/A", ROW("f", "(I)V"), ROW("f", "(J)V"))))c",
   {"FINDING [stale-row] p/A.f(J)V", "linked [table] p/A.f(I)V"}},
  {"RemovedFromOneOfTwoClasses", {{"p/A", {"f()V"}}, {"p/B", {"g()V", "close()V", "h()V"}}},
   R"c(ON_LOAD(REGISTER("p/A", ROW("f", "()V"), ROW("close", "()V")))c"
   R"c(        REGISTER("p/B", ROW("g", "()V"), ROW("close", "()V"), ROW("h", "()V"))))c",
   {"FINDING [stale-row] p/A.close()V", "linked [table] p/A.f()V", "linked [table] p/B.close()V", "linked [table] p/B.g()V", "linked [table] p/B.h()V"}},
  {"AllRemovedByAShrinker", {{"p/A", {}}}, R"c(ON_LOAD(REGISTER("p/A", ROW("gone", "(I)V"))))c",
   {"FINDING [stale-row] p/A.gone(I)V"}},
  {"WrongDescriptor", {{"p/A", {"f(J)V"}}}, R"c(ON_LOAD(REGISTER("p/A", ROW("f", "(I)V"))))c",
   {"FINDING [wrong-descriptor] p/A.f(J)V"}, {"table has f(I)V", "the descriptor (J)V"}},
  {"MalformedDescriptor", {{"p/A", {"f()V", "g(Ljava/lang/String;)V", "h(Ljava/lang/String;)V"}}},
   R"c(ON_LOAD(REGISTER("p/A", ROW("f", "()V"), ROW("g", "(Ljava/lang/String)V"), ROW("h", "(Ljava.lang.String;)V"))))c",
   {"FINDING [wrong-descriptor] p/A.g(Ljava/lang/String;)V", "FINDING [wrong-descriptor] p/A.h(Ljava/lang/String;)V", "linked [table] p/A.f()V"}},
  {"HiddenOnLoad", {{"p/A", {"f()V"}}}, "#define JNI_OnLoad on_load\nON_LOAD(REGISTER(\"p/A\", ROW(\"f\", \"()V\")))",
   {"FINDING [table-not-registered] p/A.f()V"}, {"exports no JNI_OnLoad"}},
}; }
// clang-format on

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const Case& planted, std::ostream* out) { *out << planted.name; }

class Planted : public ::testing::TestWithParam<Case> {};

TEST_P(Planted, GetsTheVerdictThatTheVmBearsOut) {
  const Case& planted = GetParam();
  const Workshop shop;
  Words names;
  for (const auto& [name, natives] : planted.classes) {
    shop.add_class(name, natives);
    names.push_back(name);
  }
  shop.compile("libp.so", concat(kPrelude, planted.source), planted.flags);

  const Audited audited = audit({shop.classes(), "--lib", shop / "libp.so"});
  EXPECT_EQ(audited.verdicts, planted.verdicts) << audited.text;
  for (const std::string& part : planted.says) {
    EXPECT_NE(audited.text.find(part), std::string::npos) << part << "\n" << audited.text;
  }
  const bool is_faulty = planted.verdicts.front().starts_with("FINDING");
  EXPECT_EQ(audited.status, is_faulty ? 1 : 0);

  // Captured overloads do link, which is the trouble.
  const std::string calls = call_natives(shop.classes(), shop / "libp.so", names);
  EXPECT_EQ(calls.contains("Error"),
            is_faulty && planted.name != std::string_view("CapturedOverloads"))
      << calls;
}

INSTANTIATE_TEST_SUITE_P(Audit, Planted, ::testing::ValuesIn(cases()));

}  // namespace
}  // namespace hotprims::testing
