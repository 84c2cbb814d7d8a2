#include <algorithm>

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

TEST(Match, PassesOverARowWhoseUnitWasAnotherOnThatRelease) {
  const std::vector<VmRow> vm_rows{{"sleep0", "(J)V", nullptr}};
  const auto is_sleep0 = [](const Row& row) { return row.method.name == std::string("sleep0"); };
  Table table = kThreadTable;
  table.rows = {std::ranges::find_if(table.rows, is_sleep0), 1};
  EXPECT_EQ(match_rows(table, 20, vm_rows).value().size(), 0U);
  EXPECT_EQ(match_rows(table, 21, vm_rows).value().size(), 1U);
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
