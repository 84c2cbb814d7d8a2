#include "native/entry/sleep_rewrite.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/mutate.hpp"

namespace hotprims::native {
namespace {

using Code = std::vector<std::uint8_t>;

// if (nanos > 0 && millis < MAX) millis++; sleep(millis); as javac compiles it.
Code rounding_up() {
  return {0x1C, 0x9E, 0,    15,   0x1E, 0x14, 0,    36,   0x94, 0x9C, 0,
          7,    0x1E, 0x0A, 0x61, 0x3F, 0x1E, 0xB8, 0x12, 0x34, 0xB1};
}

TEST(SleepRewrite, FindsTheRoundingBehindAnAgentsCodeAndCallsTheSameSleep) {
  Code code(5, 0x00);
  std::ranges::copy(rounding_up(), std::back_inserter(code));
  const auto rewrite = plan_sleep_rewrite(code);
  ASSERT_TRUE(rewrite);
  EXPECT_EQ(rewrite.value().kind, prims::Rounding::kUp);
  EXPECT_EQ(rewrite.value().rounding.data(), &code[5]);
  ASSERT_EQ(rewrite.value().replacement.size(), 16U);
  EXPECT_THAT(Code(rewrite.value().replacement.end() - 3, rewrite.value().replacement.end()),
              ::testing::ElementsAre(0xB8, 0x12, 0x34));
}

TEST(SleepRewrite, LeavesCodeThatIsNotTheJdks) {
  Code code = rounding_up();
  code[13] = 0x09;  // millis += 0
  const auto rewrite = plan_sleep_rewrite(code);
  ASSERT_FALSE(rewrite);
  EXPECT_EQ(rewrite.error().message, "its code is not the JDK's");
}

TEST(SleepRewrite, NeverReachesOutsideTheMethod) {
  auto random = testing::seeded_random();
  int planned = 0;
  for (int i = 0; i < 5000; ++i) {
    const Code code = testing::mutate(rounding_up(), random);
    const auto rewrite = plan_sleep_rewrite(code);
    if (!rewrite) continue;
    ++planned;
    const vm::Bytecodes part = rewrite.value().rounding;
    ASSERT_EQ(part.size(), rewrite.value().replacement.size());
    ASSERT_TRUE(part.data() >= code.data() && &part.back() < &code.back());
  }
  EXPECT_GT(planned, 50);
}

}  // namespace
}  // namespace hotprims::native
