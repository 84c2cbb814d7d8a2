#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "native/registry/match.hpp"
#include "native/tables/tables.hpp"
#include "prims/os/file.hpp"

namespace hotprims::native {
namespace {

using ::testing::HasSubstr;

template <typename Return, typename... Parameters>
bool fits(std::string_view descriptor) {
  return descriptor_fits(descriptor, static_cast<Return (*)(JNIEnv*, Parameters...)>(nullptr));
}

TEST(Descriptor, FitsTheRightTypes) {
  EXPECT_TRUE((fits<void, jclass>("()V")));
  EXPECT_TRUE(
      (fits<jdouble, jobject, jboolean, jbyte, jchar, jshort, jint, jlong, jfloat>("(ZBCSIJF)D")));
  EXPECT_TRUE((fits<jobjectArray, jclass, jstring, jintArray>("(Ljava/lang/String;[I)[[J")));
  EXPECT_TRUE((fits<jobject, jclass, jarray, jclass>("([La;Ljava/lang/Class;)[B")));
}

TEST(Descriptor, DoesNotFitTheWrongOnes) {
  for (const auto* wrong : {"(I)V", "()V", "(JJ)V", "(J)J", "(J)", "J)V", "(J)VV", "([J)V", ""}) {
    EXPECT_FALSE((fits<void, jclass, jlong>(wrong))) << wrong;
  }
  for (const auto* wrong : {"(L;)V", "(La)V", "(La.b;)V", "([)V", "([V)V", "(I)V"}) {
    EXPECT_FALSE((fits<void, jclass, jobject>(wrong))) << wrong;
  }
  EXPECT_FALSE((fits<void, jclass, jstring>("(Ljava/lang/Object;)V")));
  EXPECT_FALSE((fits<void, jclass, jobjectArray>("([I)V")));
  EXPECT_FALSE((fits<void, jlong>("()V")));
}

std::vector<VmRow> rows_as_on(int release) {
  std::vector<VmRow> rows;
  for (const Row& row : kThreadTable.rows) {
    if (row.method.releases.include(release)) {
      rows.push_back({row.method.name, row.method.descriptor, nullptr});
    }
  }
  return rows;
}

std::string refusal(int release, const std::vector<VmRow>& vm_rows) {
  const auto matches = match_rows(kThreadTable, release, vm_rows);
  return matches ? "" : matches.error().message;
}

TEST(ThreadTable, HasTheSixteenRowsOfJdk8) {
  std::set<std::string> names;
  for (const VmRow& row : rows_as_on(8)) names.insert(row.name);
  EXPECT_EQ(names, (std::set<std::string>{
                       "start0", "stop0", "isAlive", "suspend0", "resume0", "setPriority0", "yield",
                       "sleep", "currentThread", "countStackFrames", "interrupt0", "isInterrupted",
                       "holdsLock", "getThreads", "dumpThreads", "setNativeName"}));
}

TEST(Match, TakesALaterJdkWhoseRowsAreThoseOf25) { EXPECT_EQ(refusal(29, rows_as_on(25)), ""); }

TEST(Match, RefusesJdk20WhoseSleepTakesAnotherUnit) {
  EXPECT_THAT(refusal(20, rows_as_on(21)), HasSubstr("JDK 20 has an unknown native"));
}

TEST(Match, TakesJdk17WithOrWithoutIsAlive) {
  auto rows = rows_as_on(17);
  EXPECT_EQ(refusal(17, rows), "");
  ASSERT_EQ(std::erase_if(rows, [](const VmRow& row) { return row.name == "isAlive"; }), 1U);
  EXPECT_EQ(refusal(17, rows), "");
}

TEST(Match, NamesARowThatIsNewOrChanged) {
  auto rows = rows_as_on(25);
  rows.push_back({"nap0", "()V", nullptr});
  EXPECT_EQ(refusal(26, rows), "JDK 26 has an unknown native, java/lang/Thread.nap0()V");
  rows.front().descriptor = "(I)V";
  EXPECT_EQ(refusal(26, rows), "JDK 26 lacks the native java/lang/Thread.start0()V");
}

TEST(Tables, EveryRowIsOnTheReferencePageWithItsRole) {
  const auto page = os::read_file(HOTPRIMS_SOURCE_DIR "/docs/natives.md");
  ASSERT_TRUE(page);
  for (const Table* table :
       {&kThreadTable, &kObjectTable, &kInternalUnsafeTable, &kThreadImplTable, &kJfrTable}) {
    for (const Row& row : table->rows) {
      EXPECT_THAT(
          split(page.value(), '\n'),
          ::testing::Contains(::testing::AllOf(HasSubstr(concat("`", row.method.name, "`")),
                                               HasSubstr(concat("| ", describe(row.role), " |")))))
          << row.method.name;
    }
  }
}

}  // namespace
}  // namespace hotprims::native
