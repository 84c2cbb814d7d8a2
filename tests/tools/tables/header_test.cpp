// The typed header, as a user meets it.

#include "tests/support/workshop.hpp"

namespace hotprims::testing {
namespace {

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

}  // namespace
}  // namespace hotprims::testing
