#include "prims/policy/cadence.hpp"

#include <functional>

#include <gtest/gtest.h>

#include "tests/support/mutate.hpp"

namespace hotprims::policy {
namespace {

class CadenceTest : public ::testing::Test {
 protected:
  // The share of 2,000 waits that have this rank. They are late as stock waits are.
  double share_of(Rank rank, const std::function<Nanos()>& next_wait) {
    constexpr int kWaits = 2000;
    int count = 0;
    for (int i = 0; i < kWaits; ++i) {
      const Nanos length = next_wait();
      now += up_to(300ns);  // from Java's reading of the clock to ours
      count += cadence.observe(now, length) == rank ? 1 : 0;
      now += length + (unit - length % unit) % unit + 55us + up_to(10us);
    }
    return count / static_cast<double>(kWaits);
  }

  // A schedule with these gaps, over and over. Ticks that it has missed are made up at once.
  std::function<Nanos()> schedule(std::vector<Nanos> gaps) {
    return [this, gaps = std::move(gaps), due = now, tick = std::size_t{0}]() mutable {
      while (due <= now) due += gaps[tick++ % gaps.size()];
      return due - now;
    };
  }

  Nanos up_to(Nanos most) { return Nanos(random() % 1000) * most.count() / 1000; }

  Cadence cadence;
  Nanos now = 10s;
  Nanos unit = 1ns;
  std::mt19937 random = testing::seeded_random();
};

TEST_F(CadenceTest, AFixedRateIsAPacerAtAnyPeriod) {
  for (const Nanos period : {100us, 1000us}) {
    cadence = {};
    EXPECT_GT(share_of(Rank::kPacer, schedule({period})), 0.98);
  }
  cadence = {};
  EXPECT_GT(share_of(Rank::kPacer, schedule({16'667us})), 0.8);
}

TEST_F(CadenceTest, SoAreAFewPeriodicTasksOnOneThread) {
  EXPECT_GT(share_of(Rank::kPacer, schedule({200us, 500us, 300us})), 0.95);
}

TEST_F(CadenceTest, SoIsALimiterWhoseSleepsAreRoundedToMilliseconds) {
  unit = 1ms;
  for (const Nanos period : {50us, 500us}) {
    cadence = {};
    EXPECT_GT(share_of(Rank::kPacer, schedule({period})), 0.5) << period.count();
  }
}

TEST_F(CadenceTest, TheSameTimeAgainAndAgainIsAnIdleLoop) {
  for (const Nanos length : {10us, 100us, 10'000us}) {
    // A queue's poll takes the time that it has used off its timeout.
    EXPECT_GT(share_of(Rank::kIdleLoop, [&] { return length + up_to(500ns); }), 0.99);
  }
}

TEST_F(CadenceTest, TimesAtRandomAndBackOffsAreNoPacers) {
  for (const Nanos spread : {5us, 50us, 5000us}) {
    EXPECT_LT(share_of(Rank::kPacer, [&] { return 20us + up_to(spread); }), 0.01) << spread.count();
  }
  int turn = 0;
  EXPECT_EQ(share_of(Rank::kPacer, [&] { return 16us * (1 << turn++ % 4); }), 0);
}

TEST_F(CadenceTest, APacerThatTurnsToIdlingLosesItsRank) {
  ASSERT_GT(share_of(Rank::kPacer, schedule({500us})), 0.9);
  EXPECT_GT(share_of(Rank::kIdleLoop, [] { return 500us; }), 0.97);
}

TEST_F(CadenceTest, TheThirdTinyWaitInARowIsAPoll) {
  EXPECT_NE(cadence.observe(now += 60us, 1ns), Rank::kPoller);
  EXPECT_NE(cadence.observe(now += 60us, 9us), Rank::kPoller);
  EXPECT_EQ(cadence.observe(now += 60us, 1ns), Rank::kPoller);
  EXPECT_EQ(cadence.observe(now += 60us, 1ns), Rank::kPoller);
  EXPECT_NE(cadence.observe(now += 1s, 1ns), Rank::kPoller);
  EXPECT_NE(cadence.observe(now += 60us, 10us), Rank::kPoller);
  EXPECT_NE(cadence.observe(now += 60us, 1ns), Rank::kPoller);
}

}  // namespace
}  // namespace hotprims::policy
