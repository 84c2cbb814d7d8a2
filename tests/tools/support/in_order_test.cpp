#include "tools/support/in_order.hpp"

#include <gtest/gtest.h>

namespace hotprims::testing {
namespace {

TEST(InOrder, DeliversAllInOrderAndHoldsFew) {
  constexpr int kJobs = 50'000;
  int delivered = 0;
  int most_held = 0;
  {
    tools::InOrder<int> jobs([&](int number) { EXPECT_EQ(number, delivered++); });
    for (int i = 0; i < kJobs; ++i) {
      jobs.add([i] { return i; });
      most_held = std::max(most_held, i + 1 - delivered);
    }
  }
  EXPECT_EQ(delivered, kJobs);
  EXPECT_LE(most_held, 16 * os::allowed_cores());
}

}  // namespace
}  // namespace hotprims::testing
