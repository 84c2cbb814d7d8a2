// The registry against a real VM, which starts with its stock natives.

#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "native/registry/registry.hpp"
#include "native/registry/vm_rows.hpp"
#include "native/tables/tables.hpp"
#include "prims/vm/host.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/thread_object.hpp"
#include "tests/support/embedded_vm.hpp"

namespace hotprims::native {
namespace {

using ::testing::HasSubstr;

int calls = 0;

jboolean counting_holds_lock(JNIEnv* env, jclass type, jobject monitor) {
  ++calls;
  return vm::call_stock<&counting_holds_lock>(env, type, monitor);
}

jboolean holds_key(JNIEnv* /*env*/, jclass /*type*/, jobject /*key*/) { return JNI_FALSE; }

constexpr Row kHoldsLock =
    row<&counting_holds_lock>("holdsLock", "(Ljava/lang/Object;)Z", Role::kWrapped);
constexpr Row kNoSuchRow = row<&holds_key>("holdsKey", "(Ljava/lang/Object;)Z", Role::kOwn);

class RegistryTest : public ::testing::Test {
 protected:
  void SetUp() override {
    static const auto started = testing::start_vm({"-Xcheck:jni", "-Xint"});
    ASSERT_TRUE(started) << started.error().message;
    env = started.value();
    const auto found = vm::Host::find(env);
    ASSERT_TRUE(found) << found.error().message;
    host = found.value();
    ASSERT_TRUE(vm::ThreadObject::resolve(env, *host));
    thread = env->FindClass("java/lang/Thread");
  }

  Result<Registry> check(std::span<const Table* const> tables) {
    return Registry::check(env, tables, host->release, host->libjvm);
  }

  Result<Registry> check(std::span<const Row> rows) {
    table = {"java/lang/Thread", kAllReleases, Source::kRegistered, rows};
    return check(std::array<const Table*, 1>{&table});
  }

  // How many of its calls reach us while Thread.holdsLock gives the right answers.
  int calls_through_holds_lock() {
    jmethodID method = env->GetStaticMethodID(thread, "holdsLock", "(Ljava/lang/Object;)Z");
    calls = 0;
    EXPECT_EQ(env->CallStaticBooleanMethod(thread, method, thread), JNI_FALSE);
    EXPECT_EQ(env->ExceptionCheck(), JNI_FALSE);
    env->MonitorEnter(thread);
    EXPECT_EQ(env->CallStaticBooleanMethod(thread, method, thread), JNI_TRUE);
    EXPECT_EQ(env->ExceptionCheck(), JNI_FALSE);
    env->MonitorExit(thread);
    return calls;
  }

  JNIEnv* env = nullptr;
  std::optional<vm::Host> host;
  jclass thread = nullptr;
  Table table{};
};

TEST_F(RegistryTest, KnowsTheReleaseThatJavaReports) {
  jclass system = env->FindClass("java/lang/System");
  jobject version = env->CallStaticObjectMethod(
      system,
      env->GetStaticMethodID(system, "getProperty", "(Ljava/lang/String;)Ljava/lang/String;"),
      env->NewStringUTF("java.specification.version"));
  ASSERT_EQ(env->ExceptionCheck(), JNI_FALSE);
  EXPECT_EQ(vm::utf8_prefix<8>(env, static_cast<jstring>(version)).data(),
            concat(host->release == 8 ? "1." : "", host->release));
}

TEST_F(RegistryTest, ReadsTheVmsRowsAndPutsTheJniTableBack) {
  const auto* const functions = env->functions;
  const auto rows = registered_rows(env, thread);
  EXPECT_EQ(env->functions, functions);
  ASSERT_TRUE(rows);
  EXPECT_THAT(rows.value(),
              ::testing::Contains(::testing::FieldsAre(
                  "interrupt0", "()V", host->libjvm.symbol<void>("JVM_Interrupt").value())));
}

TEST_F(RegistryTest, OurTablesMatchThisJdk) {
  const auto registry = check(kStartUpTables);
  EXPECT_TRUE(registry) << registry.error().message;
}

TEST_F(RegistryTest, BindsNothingWithoutANeededRowAndTheRestWithoutAnother) {
  const auto refused = check(std::array{kHoldsLock, kNoSuchRow.needed()});
  ASSERT_FALSE(refused);
  EXPECT_THAT(refused.error().message, HasSubstr("java/lang/Thread.holdsKey"));
  EXPECT_EQ(calls_through_holds_lock(), 0);

  static constexpr std::array kRows{kHoldsLock, kNoSuchRow};
  const auto registry = check(kRows);
  ASSERT_TRUE(registry);
  EXPECT_EQ(calls_through_holds_lock(), 0);
  EXPECT_TRUE(registry.value().bind(env));
  EXPECT_EQ(calls_through_holds_lock(), 2);
}

// The VM's own rows, as a later release might change them.
TEST_F(RegistryTest, OnlyARowThatWeNeedCanMakeUsRefuse) {
  std::set<std::string> needed;
  const auto rows = registered_rows(env, thread).value();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    auto changed = rows;
    changed[i].descriptor = "(D)V";
    changed.push_back({"nap0", "()V", nullptr});
    const auto matches = match_rows(kThreadTable, host->release, changed);
    if (matches) {
      EXPECT_EQ(matches.value().size(), rows.size() - 1) << rows[i].name;
    } else {
      EXPECT_THAT(matches.error().message, HasSubstr("lacks the native java/lang/Thread."));
      needed.insert(rows[i].name.starts_with("sleep") ? "sleep" : rows[i].name);
    }
  }
  std::set<std::string> expected{"currentThread", "interrupt0", "sleep", "start0"};
  if (host->release < 14) expected.insert("isInterrupted");
  if (host->release > 18) expected.insert("currentCarrierThread");
  EXPECT_EQ(needed, expected);
}

TEST_F(RegistryTest, AMissingClassIsAnErrorAndNoException) {
  const Table missing{"java/lang/Strand", kAllReleases, Source::kExported, {}};
  const auto refused = check(std::array{&missing});
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().message, "this JDK has no class java/lang/Strand");
  EXPECT_EQ(env->ExceptionCheck(), JNI_FALSE);
}

TEST_F(RegistryTest, ALibraryWithoutHotSpotsTablesIsRefused) {
  const auto structs = vm::Structs::of(os::SharedLibrary::loaded("libc.so.6").value());
  ASSERT_FALSE(structs);
  EXPECT_EQ(structs.error().message, "this VM is not HotSpot");
}

}  // namespace
}  // namespace hotprims::native
