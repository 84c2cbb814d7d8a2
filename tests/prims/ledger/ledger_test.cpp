#include "prims/ledger/ledger.hpp"

#include <algorithm>
#include <thread>

#include <gtest/gtest.h>

#include "prims/base/text.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::ledger {
namespace {

TEST(Histogram, PercentilesAreOffByA64thAtMost) {
  auto random = testing::seeded_random();
  for (int round = 0; round < 200; ++round) {
    Histogram histogram;
    std::vector<Nanos> times(100);
    for (Nanos& time : times) histogram.add(time = Nanos(random() >> (random() % 32)));
    std::ranges::sort(times);
    for (const int percent : {1, 50, 99, 100}) {
      const Nanos exact = times[static_cast<std::size_t>(percent) - 1];
      ASSERT_LE(abs(histogram.percentile(percent) - exact), std::max(exact / 64, 16ns));
    }
  }
  Histogram longest;
  longest.add(kForever);
  EXPECT_GE(longest.percentile(50), Histogram::kLongest - Histogram::kLongest / 64);
}

void run_thread(Ledger& ledger, const char* name, int calls) {
  Account* const account = ledger.open();
  while (calls-- > 0) {
    if (account->takes_name()) account->rename(name);
    account->add({}, {.grade = policy::Grade::kPrecise},
                 {.end = policy::End::kTimedOut, .blocks = 2, .spun = 1us, .lateness = 2us}, 3us);
  }
  ledger.close(account);
}

TEST(Ledger, KeepsTheBusiestThreadsAndEveryCall) {
  Ledger ledger;
  run_thread(ledger, "early", 9);
  const auto crowd = [&] {
    for (int i = 0; i < 500; ++i) run_thread(ledger, "brief", 1);
  };
  std::thread other(crowd);
  EXPECT_EQ(ledger.snapshot().busiest.at(0).name, "early");  // while threads come and go
  crowd();
  other.join();
  run_thread(ledger, "late", 5);

  const Snapshot snapshot = ledger.snapshot();
  ASSERT_EQ(snapshot.busiest.size(), Ledger::kThreadsShown);
  EXPECT_EQ(snapshot.busiest[0].figures.calls(), 9);
  EXPECT_EQ(snapshot.busiest[1].name, "late");
  const Totals all = snapshot.all.all_kinds();
  EXPECT_EQ(all.calls(), 1014);
  EXPECT_EQ(all.precise.value(), 1014);
  EXPECT_EQ(all.blocks.value(), 2028);
  EXPECT_EQ(Nanos(all.price_nanos.value()), 1014 * 3us);
}

TEST(Ledger, ChangesAreThoseSinceTheLastCallWhoeverHasEndedMeanwhile) {
  Ledger ledger;
  Account* const steady = ledger.open();
  steady->rename("steady");
  for (int i = 0; i < 100; ++i) steady->add({}, {}, {.lateness = 60us}, 0ns);
  for (std::size_t i = 0; i < Ledger::kThreadsShown; ++i) run_thread(ledger, "old", 2);
  EXPECT_EQ(ledger.changes().all.calls(), 140);

  steady->add({}, {}, {.lateness = 2us}, 0ns);
  for (int i = 0; i < 30; ++i) run_thread(ledger, "new", 3);
  const Snapshot changes = ledger.changes();
  EXPECT_EQ(changes.all.calls(), 91);
  EXPECT_LT(changes.all.all_kinds().lateness.percentile(100), 3us);
  EXPECT_EQ(changes.busiest.at(0).name, "new");
  EXPECT_TRUE(ledger.changes().busiest.empty());
  EXPECT_EQ(ledger.snapshot().all.calls(), 231);
}

TEST(Ledger, ASampleStandsForTheWaitsSinceTheLast) {
  constexpr auto kKind = policy::Kind::kSleep;
  Ledger ledger;
  Account* const account = ledger.open();
  int samples = 0;
  for (int i = 0; i < 7000; ++i) {
    account->begin(kKind, i < 6000 ? 0 : 7);
    const bool is_sampled = account->wants_sample(kKind);
    samples += is_sampled ? 1 : 0;
    policy::Outcome outcome;
    if (is_sampled && (i >= 6000 || i % 2 == 0)) outcome.lateness = 60us;
    account->add({}, {.refusal = policy::Refusal::kIdleLoop}, outcome, 0ns,
                 is_sampled ? Account::Ending::kSampled : Account::Ending::kUnknown);
  }
  const Totals all = ledger.snapshot().all.all_kinds();
  EXPECT_LT(samples, 2000);
  EXPECT_EQ(all.refused(), 14'000);
  EXPECT_EQ(all.woken.value() + all.stock(), 14'000);
  EXPECT_NEAR(static_cast<double>(all.woken.value()), 3000, 20);
}

TEST(Ledger, GivesNamesInStandardUtf8) {
  Ledger ledger;
  run_thread(ledger, "\xC3\xA9 \xED\xA0\xBD\xED\xB8\x80 \xED\xB8\x80 \xC0\x80 \xED\xA0\xBD", 1);
  EXPECT_EQ(ledger.snapshot().busiest.at(0).name,
            concat("\u00E9 \U0001F600 \uFFFD ", std::string(1, '\0'), " \uFFFD"));
}

TEST(Ledger, APlanThatTheVmDidNotLetUsRunIsARefusal) {
  Ledger ledger;
  Account* const account = ledger.open();
  account->rename("");
  account->add({.deadline = {.end = 1ms}}, {.grade = policy::Grade::kPrecise}, {.lateness = 60us},
               0ns);
  const Totals all = ledger.snapshot().all.all_kinds();
  EXPECT_EQ(all.precise.value(), 0);
  EXPECT_EQ(all.by_refusal[static_cast<std::size_t>(policy::Refusal::kBypassed)].value(), 1);
}

TEST(Ledger, TimeOutsideTheVmIsKeptByThreadUntilItIsResetOrTheThreadEnds) {
  using Times = std::map<std::int64_t, Nanos>;
  Ledger ledger;
  Account* const one = ledger.open();
  Account* const two = ledger.open();
  one->add_time_outside_vm(1, 5ms);
  two->add_time_outside_vm(7, 9ms);
  two->add_time_outside_vm(2, 1ms);
  two->add_time_outside_vm(2, 1ms);
  EXPECT_EQ(ledger.times_outside_vm(), (Times{{1, 5ms}, {2, 2ms}}));
  ledger.reset_time_outside_vm(1);
  EXPECT_EQ(ledger.times_outside_vm(), (Times{{2, 2ms}}));
  ledger.close(two);
  EXPECT_EQ(ledger.times_outside_vm(), Times{});
}

}  // namespace
}  // namespace hotprims::ledger
