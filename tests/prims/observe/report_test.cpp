#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "prims/observe/report_text.hpp"

namespace hotprims::observe {
namespace {

using policy::End;
using policy::Grade;
using policy::Refusal;
using ::testing::HasSubstr;
using ::testing::Not;

Status status_of_two_threads() {
  ledger::Ledger ledger;
  const auto run = [&](const char* name, int calls, policy::Plan plan, policy::Outcome outcome) {
    ledger::Account* const account = ledger.open();
    account->rename(name);
    while (calls-- > 0) account->add({}, plan, outcome, plan.grade == Grade::kStock ? 0ms : 2ms);
  };
  run("\"pacer\"", 9, {.grade = Grade::kPrecise},
      {.end = End::kTimedOut, .blocks = 2, .spun = 1ms, .lateness = 2us});
  run("idler", 5, {.refusal = Refusal::kIdleLoop}, {.lateness = 61us});
  return {.waits = ledger.snapshot(), .elapsed = 2s, .watcher_cpu = 2ms};
}

TEST(Report, ShowsLatenessServiceRefusalsAndCost) {
  EXPECT_EQ(as_text(status_of_two_threads()),
            R"(     calls      woken    refused    p50 us    p90 us    p99 us    max us   spin ms
        14          0          5       2.0      61.4      61.4      61.4       9.0  sleep
         0          0          0         -         -         -         -       0.0  park
         0          0          0         -         -         -         -       0.0  Object.wait
         0          0          0         -         -         -         -       0.0  select
         9          0          0       2.0       2.0       2.0       2.0       9.0  sleep in "\x22pacer\x22"
         5          0          5      61.4      61.4      61.4      61.4       0.0  sleep in "idler"

   precise      plain      stock     blocks      spins   cost ms
         9          0          5         18          9      18.0  sleep
         0          0          0          0          0       0.0  park
         0          0          0          0          0       0.0  Object.wait
         0          0          0          0          0       0.0  select
         9          0          0         18          9      18.0  sleep in "\x22pacer\x22"
         0          0          5          0          0       0.0  sleep in "idler"

   refused  why
         5  idle loop: the same time again and again, past the allowance. Name the thread in threads.
            5 of them in "idler"

CPU beyond the stock JDK's: about 20.0 ms in 2.0 s, or 1.0% of a core.)");
}

TEST(Report, ShowsHandOffsIfThereWereAny) {
  ledger::Ledger ledger;
  ledger::Account* const account = ledger.open();
  account->rename("asker");
  const policy::HandOffs::Saving saving{.time = 8ms, .cpu = 5ms};
  account->add({.spin = 9ms}, {.spun = 1ms, .was_caught = true}, saving);
  account->add({.spin = 2ms}, {.spun = 2ms}, saving);
  account->add({.refusal = Refusal::kLoad}, {}, saving);
  EXPECT_THAT(as_text({.waits = ledger.snapshot()}), HasSubstr(R"(
    caught     missed    refused  saved ms   spin ms  block ms
         1          1        128       8.0       3.0       5.0  hand-offs
         1          1        128       8.0       3.0       5.0  hand-offs in "asker"
                             128  no free core: other threads or processes needed the cores.
)"));
}

TEST(Report, SaysWhatElseIsAmiss) {
  Status status = status_of_two_threads();
  status.unmatched_patterns = {"pace\n*"};
  status.has_given_up = true;
  EXPECT_THAT(as_text(status), HasSubstr("\nThe pattern \"pace\\x0a*\" in the option threads"));
  EXPECT_THAT(as_text(status), HasSubstr("\nhotprims gave up"));
  EXPECT_THAT(as_text(status), Not(HasSubstr("The load could not be read")));
  status.is_load_overdue = true;
  EXPECT_THAT(as_text(status), HasSubstr("\nThe load could not be read"));
}

}  // namespace
}  // namespace hotprims::observe
