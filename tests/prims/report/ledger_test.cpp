#include "prims/report/ledger.hpp"

#include <algorithm>
#include <thread>

#include <gtest/gtest.h>

#include "prims/base/text.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::report {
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

void run_thread(Ledger& ledger, const std::string& name, int calls) {
  Account* const account = ledger.open();
  ledger.rename(*account, name);
  while (calls-- > 0) account->by_kind[0].add({.lateness = 2us, .spun = 1ms, .was_refused = true});
  ledger.close(account);
}

TEST(Ledger, KeepsTheBusiestThreadsAndEveryCall) {
  Ledger ledger;
  run_thread(ledger, "early", 9);
  const auto crowd = [&] {
    for (int i = 0; i < 500; ++i) run_thread(ledger, "brief", 1);
  };
  std::thread other(crowd);
  EXPECT_NE(ledger.text().find("early"), std::string::npos);  // while threads come and go
  crowd();
  other.join();
  run_thread(ledger, "\"late\"", 5);

  const std::string text = ledger.text();
  const auto lines = split(text, '\n');
  ASSERT_EQ(lines.size(), 1 + kKinds + Ledger::kThreadsShown);
  EXPECT_EQ(lines[1],
            "      1014          0       1014       2.0       2.0       2.0       2.0"
            "    1014.0  sleep");
  EXPECT_TRUE(lines[4].ends_with(" 9.0  sleep in \"early\"")) << text;
  EXPECT_TRUE(lines[5].ends_with(" 5.0  sleep in \"\\x22late\\x22\"")) << text;
}

}  // namespace
}  // namespace hotprims::report
