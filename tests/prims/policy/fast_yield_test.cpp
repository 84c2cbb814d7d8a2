#include "prims/policy/fast_yield.hpp"

#include <gtest/gtest.h>

namespace hotprims::policy {
namespace {

struct FakeMachine {
  Nanos time = 1s;
  bool core_is_wanted = false;
  Nanos lonely_yield = 1us;
  int real_yields = 0;
  std::int64_t switches = 0;

  Nanos now() { return time += 40ns; }
  [[nodiscard]] std::int64_t context_switches() const { return switches; }
  void yield() {
    ++real_yields;
    time += core_is_wanted ? 4us : lonely_yield;
    switches += core_is_wanted ? 1 : 0;
  }
};

class FastYieldTest : public ::testing::Test {
 protected:
  int real_yields_among(int calls) {
    machine.real_yields = 0;
    for (int i = 0; i < calls; ++i) fast.yield(machine);
    return machine.real_yields;
  }

  FakeMachine machine;
  FastYield<FakeMachine> fast;
};

TEST_F(FastYieldTest, SkipsMostYieldsWhenAlone) {
  const int real = real_yields_among(100'000);
  EXPECT_LT(real, 1000);
  EXPECT_GT(real, 700);
}

TEST_F(FastYieldTest, NeverSkipsOnACoreThatWasAlwaysShared) {
  machine.core_is_wanted = true;
  EXPECT_EQ(real_yields_among(10'000), 10'000);
}

TEST_F(FastYieldTest, IsNotMisledByASlowFirstYield) {
  machine.lonely_yield = 3us;
  real_yields_among(1);
  machine.core_is_wanted = true;
  EXPECT_EQ(real_yields_among(10'000), 10'000);
}

TEST_F(FastYieldTest, NoticesANewcomerWithinOneSkip) {
  real_yields_among(10'000);
  machine.core_is_wanted = true;
  real_yields_among(static_cast<int>(decltype(fast)::kSkipFor / 40ns));
  EXPECT_EQ(real_yields_among(1000), 1000);
}

TEST_F(FastYieldTest, YieldsThatEndInAWaitStayRealForAWhile) {
  real_yields_among(100);
  fast.before_wait(machine);
  EXPECT_EQ(real_yields_among(10'000), 10'000);
  machine.time += decltype(fast)::kBackOffRemembered;
  EXPECT_LT(real_yields_among(10'000), 200);
}

TEST_F(FastYieldTest, AWaitWithNoYieldBeforeItIsNoBackOff) {
  fast.before_wait(machine);
  EXPECT_LT(real_yields_among(10'000), 200);
}

}  // namespace
}  // namespace hotprims::policy
