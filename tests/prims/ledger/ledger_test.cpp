#include "prims/ledger/ledger.hpp"

#include <algorithm>
#include <thread>

#include <gtest/gtest.h>

#include "tests/support/mutate.hpp"

namespace hotprims::ledger {
namespace {

TEST(Histogram, PercentilesAreAtMostAnEighthTooLong) {
  auto random = testing::seeded_random();
  for (int round = 0; round < 200; ++round) {
    Histogram histogram;
    std::vector<Nanos> times(100);
    for (Nanos& time : times) histogram.add(time = Nanos(random() >> (random() % 32)));
    std::sort(times.begin(), times.end());
    for (const int percent : {1, 50, 99, 100}) {
      const Nanos exact = times[static_cast<std::size_t>(percent) - 1];
      ASSERT_GE(histogram.percentile(percent), exact);
      ASSERT_LE(histogram.percentile(percent), exact + exact / 8);
    }
  }
  Histogram longest;
  longest.add(kForever);
  EXPECT_EQ(longest.percentile(50), Histogram::kLongest);
}

void run_thread(Ledger& ledger, const char* name, int calls) {
  Account* const account = ledger.open();
  while (calls-- > 0) {
    if (account->is_name_due()) account->rename(name);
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
  EXPECT_EQ(all.calls.value(), 1014);
  EXPECT_EQ(all.precise.value(), 1014);
  EXPECT_EQ(all.blocks.value(), 2028);
  EXPECT_EQ(Nanos(all.price_nanos.value()), 1014 * 3us);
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
