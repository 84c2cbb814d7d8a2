#include "prims/policy/hand_offs.hpp"

#include <gtest/gtest.h>

#include "prims/policy/policy.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::policy {
namespace {

using enum Woken::State;

constexpr Nanos kBlockCost = 5us;

// One thread on a fake clock, which waits as the engine would have it wait.
struct Thread {
  Policy& policy;
  const Config& config;
  Nanos wake_up = 8us;
  Nanos work_after_signal = 200ns;
  bool signals = true;
  bool awaits_future = false;
  bool shares_core = false;
  Kind kind = Kind::kPark;
  Woken woken{};
  std::optional<Nanos> write{};  // the time that it takes, if its signal is one
  double share_of_core = 0.5;
  Review review{};

  Habits habits{};
  Nanos now = 1s;
  Plan plan{};
  int caught = 0;
  int blocks = 0;
  int watched = 0;
  Nanos spun{};

  // Gives whether the spin caught the signal.
  bool wait(Nanos answer_after) {
    const auto clock = [this] { return now; };
    HandOffs& hand_offs = habits.hand_offs;
    if (write) {
      if (hand_offs.is_next_wait_watched()) hand_offs.note_write(now - *write, now);
    } else if (signals) {
      hand_offs.note_signal_sent(woken, clock);
    }
    now += work_after_signal;
    plan = {};
    if (hand_offs.is_worth_watching(kind, clock, [this] { return awaits_future; })) {
      review.cpu += scaled(now - std::exchange(review.now, now), share_of_core);
      if (hand_offs.is_review_due()) policy.review_hand_offs(config, habits, review);
      Policy::plan_hand_off({.kind = kind}, config, habits, plan);
    }
    const bool is_caught = answer_after < plan.hand_off.spin && !shares_core;
    const HandOffOutcome outcome{
        .spun = is_caught ? answer_after : plan.hand_off.spin,
        .signalled_after = answer_after,
        .was_caught = is_caught,
        .came_from_own_core = shares_core,
        .wake_up = wake_up,
        .cpu = plan.hand_off.is_measured ? std::optional(kBlockCost) : std::nullopt};
    if (plan.hand_off.is_watched) hand_offs.learn(plan.hand_off, outcome);
    now += answer_after + (is_caught ? 0ns : wake_up);
    ++(is_caught ? caught : blocks);
    watched += plan.hand_off.is_watched ? 1 : 0;
    spun += outcome.spun;
    return is_caught;
  }

  void wait(int times, Nanos answer_after) {
    while (times-- > 0) wait(answer_after);
  }
};

class HandOffsTest : public ::testing::Test {
 protected:
  HandOffsTest() { policy.budget().set_room({.idle = 1}); }

  Policy policy;
  Config config;
  Thread thread{policy, config};
};

// Each answer takes a wake-up for as long as the other thread blocks.
TEST_F(HandOffsTest, TwoThreadsThatBlockForEachOtherBothComeToSpinWhateverAWakeUpTakes) {
  for (const Nanos wake_up : {3us, 8us, 20us, 35us}) {
    std::array pair{Thread{policy, config, wake_up}, Thread{policy, config, wake_up}};
    bool other_spins = false;
    for (std::size_t turn = 0; turn < 40'000; ++turn) {
      pair.at(turn % 2).woken.state = other_spins ? kSpinning : kAsleep;
      other_spins = pair.at(turn % 2).wait(500ns + (other_spins ? 0ns : wake_up));
    }
    EXPECT_GT(std::min(pair[0].caught, pair[1].caught), 18'000) << wake_up.count();
  }
}

TEST_F(HandOffsTest, AThreadThatOnlyFollowsAnotherNeverSpinsAndIsHardlyWatched) {
  thread.signals = false;
  thread.wait(10'000, 500ns);
  thread.signals = true;
  thread.work_after_signal = 5us;  // as one that takes a lock, or fills a queue
  thread.wait(10'000, 500ns);
  EXPECT_EQ(thread.spun, 0ns);
  EXPECT_EQ(thread.watched, 0);
}

TEST_F(HandOffsTest, OneThatStopsAskingStopsSpinning) {
  thread.wait(1000, 500ns);
  thread.signals = false;
  thread.caught = 0;
  thread.wait(1000, 500ns);
  EXPECT_LE(thread.caught, 3);
}

// It wakes the producer of a full queue. If it spins, it then takes single items and not a batch.
TEST_F(HandOffsTest, TheConsumerOfAShortQueueSeldomSpinsAndIsSeldomWatched) {
  int batches_cut_short = 0;
  for (int batch = 0; batch < 20'000; ++batch) {
    thread.signals = true;
    if (!thread.wait(3us)) continue;
    ++batches_cut_short;
    thread.signals = false;
    while (thread.wait(400ns)) continue;
  }
  EXPECT_LT(batches_cut_short, 500);
  EXPECT_LT(thread.watched, 5000);
}

TEST_F(HandOffsTest, AWorkerGoesOnSpinningForAWhileIfItsCallerSpinsInJavaForAFuture) {
  thread.woken.awaits_future = true;
  thread.wait(1000, 500ns);
  thread.signals = false;
  thread.caught = 0;
  thread.wait(100'000, 500ns);
  EXPECT_GT(thread.caught, 1000);
  EXPECT_LT(thread.caught, 10'000);
}

TEST_F(HandOffsTest, AWaitForAFutureNeedsNoSignalBeforeIt) {
  thread.signals = false;
  thread.awaits_future = true;
  thread.wait(6000, 1us);
  EXPECT_GT(thread.caught, 1500);
}

TEST_F(HandOffsTest, OneThatWaitsForEachFutureOfABatchNeverSpins) {
  thread.awaits_future = true;
  for (int batch = 0; batch < 100; ++batch) {
    thread.signals = true;
    thread.wait(1us);
    thread.signals = false;
    thread.wait(150, 1us);
  }
  EXPECT_EQ(thread.spun, 0ns);
}

// All that a loop sees of its partner's spin is that a write to it takes less time.
TEST_F(HandOffsTest, AnEventLoopPollsForAReplyOnlyIfItsPartnerPollsToo) {
  for (const bool partner_polls : {false, true}) {
    Thread loop{.policy = policy,
                .config = config,
                .work_after_signal = 4us,
                .kind = Kind::kSelect,
                .write = 9us};
    for (int i = 0; i < 10'000; ++i) {
      loop.write = loop.wait(7us) && partner_polls ? 6us : 9us;
    }
    EXPECT_EQ(loop.caught > 6000, partner_polls) << loop.caught;
    EXPECT_EQ(loop.caught < 500, !partner_polls);
  }
}

TEST_F(HandOffsTest, AnEventLoopStopsPollingIfItsWritesAreAsQuickWhileItBlocks) {
  thread.kind = Kind::kSelect;
  thread.write = 12us;
  thread.wait(1000, 7us);
  thread.write = 5us;
  thread.wait(30'000, 7us);
  thread.caught = 0;
  thread.wait(10'000, 7us);
  EXPECT_LT(thread.caught, 500);
}

TEST_F(HandOffsTest, AnEventLoopLearnsHowLongASpinMustLastFromItsAnswers) {
  HandOffs& hand_offs = thread.habits.hand_offs;
  HandOffPlan plan;
  for (int i = 0; i < 10'000 && plan.spin == 0ns; ++i) {
    hand_offs.note_write(0us, 5us);
    if (!hand_offs.is_worth_watching(Kind::kSelect, [] { return 5us; }, [] { return false; })) {
      continue;
    }
    plan = hand_offs.plan({.max_spin = 50us});
    hand_offs.learn(plan, {.signalled_after = 48us});
  }
  EXPECT_GT(plan.spin, 30us);
}

TEST_F(HandOffsTest, KnowsWhatACatchSavesByTheTimeItSpins) {
  thread.habits.hand_offs.note_signal_time(7us);
  thread.wait(100, 500ns);
  ASSERT_GT(thread.caught, 50);
  EXPECT_EQ(thread.habits.hand_offs.saving().cpu, kBlockCost + 7us);
}

TEST_F(HandOffsTest, AnswersThatArePromptOnlyByChanceAreSeldomWatched) {
  auto random = testing::seeded_random();
  for (int i = 0; i < 20'000; ++i) thread.wait(random() % 3 == 0 ? 5us : 100us);
  EXPECT_LT(thread.watched, 1000);
}

TEST_F(HandOffsTest, AWorkerThatHasLongBeenIdleKeepsItsShareOfACore) {
  policy.budget().set_room({.idle = 0});
  thread.share_of_core = 1;
  thread.wait(40'000, 1us);
  thread.wait(100ms);
  thread.review.cpu -= 100ms;
  thread.caught = 0;
  thread.wait(3000, 1us);
  EXPECT_EQ(thread.caught, 3000);
}

TEST_F(HandOffsTest, SlowAnswersAreNeverSpunForAndSeldomWatched) {
  thread.wait(10'000, 200us);
  EXPECT_EQ(thread.spun, 0ns);
  EXPECT_LT(thread.watched, 100);

  thread.wait(1000, 500ns);
  EXPECT_GT(thread.caught, 800);
}

TEST_F(HandOffsTest, BacksOffAfterThreeMissesAndBearsWithOne) {
  thread.wait(1000, 500ns);
  thread.wait(1ms);
  EXPECT_TRUE(thread.wait(500ns));
  thread.wait(3, 1ms);
  thread.spun = 0ns;
  thread.wait(1000, 1ms);
  EXPECT_EQ(thread.spun, 0ns);
}

TEST_F(HandOffsTest, NeverSpinsForAWakerOnItsOwnCore) {
  thread.shares_core = true;
  thread.wait(10'000, 1us);
  EXPECT_EQ(thread.spun, 0ns);
}

TEST_F(HandOffsTest, WhateverThePatternTheSpinsCostNoMoreThanTheySave) {
  auto random = testing::seeded_random();
  int caught = 0;
  for (int pattern = 0; pattern < 200; ++pattern) {
    Thread one{policy, config};
    one.woken.state = random() % 2 == 0 ? kSpinning : kAsleep;
    const Nanos usual(random() % 12'000);
    const auto slow_one_in = 1 + random() % 30;
    const auto jitter = 1 + random() % 4000;
    for (int i = 0; i < 5000; ++i) {
      one.wait(random() % slow_one_in == 0 ? 1ms : usual + Nanos(random() % jitter));
    }
    const Nanos worth = one.woken.state == kSpinning ? kBlockCost * 3 / 2 : kBlockCost * 3 / 4;
    EXPECT_LE(one.spun, worth * one.caught + kBlockCost * one.blocks / 64 + 200us) << pattern;
    caught += one.caught;
  }
  EXPECT_GT(caught, 2000);
}

TEST_F(HandOffsTest, AnUnlimitedBudgetSpinsWhereThatDoesNotPay) {
  config.is_budgeted = false;
  policy.budget().set_room({});
  thread.wait(1000, 15us);
  EXPECT_GT(thread.caught, 950);
}

TEST_F(HandOffsTest, TheOptionSpinIsItsLimitToo) {
  config.max_spin = 2us;
  thread.wait(100, 1us);
  EXPECT_EQ(thread.plan.hand_off.spin, 2us);
}

TEST_F(HandOffsTest, ASpinOutlastsAWakeUpOnlyIfThePartnerWasAsleep) {
  thread.wait(1000, 1us);
  EXPECT_GT(thread.plan.hand_off.spin, 2 * thread.wake_up);
  thread.woken.state = kSpinning;
  EXPECT_TRUE(thread.wait(1us));
  EXPECT_LT(thread.plan.hand_off.spin, thread.wake_up);
}

TEST_F(HandOffsTest, WithNoCoreIdleItSpinsOnlyWhileItHasOneToItself) {
  for (const double share : {1.0, 0.6, 1.0}) {
    policy.budget().set_room({.idle = 0});
    thread.share_of_core = share;
    thread.wait(40'000, 1us);
    thread.caught = 0;
    thread.wait(1000, 1us);
    EXPECT_EQ(thread.caught, share == 1 ? 1000 : 0);
  }
}

TEST_F(HandOffsTest, AFixedBudgetBoundsAllThatIsSpun) {
  config.fixed_cores = 0.1;
  thread.wait(500'000, 1us);
  EXPECT_NEAR(ratio(thread.spun, thread.now - 1s), 0.08, 0.02);
}

TEST_F(HandOffsTest, EachBarStopsItWithinAReviewAndIsLiftedAgain) {
  const auto expect_barred = [this](Refusal why, const auto& set) {
    thread.wait(2000, 500ns);
    ASSERT_TRUE(thread.wait(500ns));
    set(true);
    thread.wait(1100, 500ns);
    thread.spun = 0ns;
    thread.wait(1000, 500ns);
    while (!thread.plan.hand_off.is_watched) thread.wait(500ns);
    EXPECT_EQ(thread.spun, 0ns);
    EXPECT_EQ(thread.plan.hand_off.refusal, why);
    set(false);
  };
  expect_barred(Refusal::kRealTime, [&](bool on) { thread.review.is_real_time = on; });
  expect_barred(Refusal::kNotNamed, [&](bool on) { thread.review.is_selected = !on; });
  expect_barred(Refusal::kQuota, [&](bool on) {
    policy.budget().set_room({.idle = 1, .left_of_quota = on ? 0 : Room::kNoQuota});
  });
}

TEST_F(HandOffsTest, OnlyAParkOrAWaitOfSomeLengthHasTheStage) {
  const auto lasting = [](Kind kind, Nanos length) {
    return Request{.kind = kind, .deadline = {.end = length}};
  };
  EXPECT_TRUE(Policy::may_hand_off(lasting(Kind::kPark, kForever), config));
  EXPECT_TRUE(Policy::may_hand_off(lasting(Kind::kObjectWait, 1ms), config));
  EXPECT_TRUE(
      Policy::may_hand_off({.kind = Kind::kPark, .deadline = {os::Clock::kWall, 0s, 1s}}, config));
  EXPECT_FALSE(Policy::may_hand_off(lasting(Kind::kSleep, 1s), config));
  EXPECT_FALSE(Policy::may_hand_off(lasting(Kind::kPark, 20us), config));
  EXPECT_FALSE(Policy::may_hand_off(lasting(Kind::kPark, kForever), {.has_hand_offs = false}));
  EXPECT_FALSE(Policy::may_hand_off(lasting(Kind::kPark, kForever), {.max_spin = 0ns}));
}

}  // namespace
}  // namespace hotprims::policy
