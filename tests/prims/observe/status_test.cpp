#include "prims/observe/status.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "prims/wait/engine.hpp"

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

TEST(Status, ShowsLatenessServiceRefusalsAndCost) {
  EXPECT_EQ(as_report(status_of_two_threads()),
            R"(     calls      woken    refused    p50 us    p90 us    p99 us    max us   spin ms
        14          0          5       2.0      60.9      60.9      60.9       9.0  sleep
         0          0          0         -         -         -         -       0.0  park
         0          0          0         -         -         -         -       0.0  Object.wait
         0          0          0         -         -         -         -       0.0  select
         9          0          0       2.0       2.0       2.0       2.0       9.0  sleep in "\x22pacer\x22"
         5          0          5      60.9      60.9      60.9      60.9       0.0  sleep in "idler"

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

TEST(Status, ShowsHandOffsIfThereWereAny) {
  ledger::Ledger ledger;
  ledger::Account* const account = ledger.open();
  account->rename("asker");
  const policy::HandOffs::Saving saving{.time = 8ms, .cpu = 5ms};
  account->add({.spin = 9ms}, {.spun = 1ms, .was_caught = true}, saving);
  account->add({.spin = 2ms}, {.spun = 2ms}, saving);
  account->add({.refusal = Refusal::kLoad}, {}, saving);
  EXPECT_THAT(as_report({.waits = ledger.snapshot(), .elapsed = 2s}), HasSubstr(R"(
    caught     missed    refused  saved ms   spin ms  block ms
         1          1        128       8.0       3.0       5.0  hand-offs
         1          1        128       8.0       3.0       5.0  hand-offs in "asker"
                             128  no free core: other threads or processes needed the cores.

CPU beyond the stock JDK's: about 0.0 ms in 2.0 s, or 0.0% of a core.
CPU saved by hand-offs: about 2.0 ms in 2.0 s, or 0.1% of a core.)"));
}

TEST(Status, AsTextHasItsStateAndRatesToo) {
  Status status = status_of_two_threads();
  status.is_on = false;
  status.options = "threads=a\nb";
  EXPECT_THAT(as_text(status), ::testing::StartsWith(R"(hotprims is off, with threads=a\x0ab

     per s     calls      woken    refused    p50 us    p90 us    p99 us    max us   spin ms
       7.0        14          0          5       2.0)"));
}

TEST(Status, AsDataKeepsEachNameAsText) {
  Status status = status_of_two_threads();
  status.notes = {"a\tb\n\xC2\x9B"};
  const std::string json = as_json(status);
  EXPECT_THAT(json, HasSubstr(R"("elapsed_millis":2000.0,"cpu_cost_millis":20.0,)"));
  EXPECT_THAT(json, HasSubstr(R"({"thread":"\u0022pacer\u0022","kind":"sleep","per_second":4.5,)"));
  EXPECT_THAT(json, HasSubstr(R"("refused":0,"p50_micros":null,)"));
  EXPECT_THAT(json, HasSubstr(R"("refusals":[{"reason":"idle loop","count":5,"advice":"the same)"));
  EXPECT_THAT(as_rows(status), HasSubstr("\nnotes\ttext=a\\x09b\\x0a\\x9b\n"));
}

TEST(Status, SaysWhatElseIsAmiss) {
  const auto report = [] { return as_report(take_status(Span::kSinceBound)); };
  wait::engine().configure({.thread_patterns = {"pace\n*"}});
  EXPECT_THAT(report(), HasSubstr("\nThe pattern \"pace\\x0a*\" in the option threads"));
  EXPECT_THAT(report(), Not(HasSubstr("gave up")));
  wait::engine().give_up();
  EXPECT_THAT(report(), HasSubstr("\nhotprims gave up"));

  EXPECT_THAT(report(), Not(HasSubstr("The load could not be read")));
  policy::Budget& budget = wait::engine().policy().budget();
  for (Nanos now = 1h; !budget.is_load_overdue(); now += 1s) {
    budget.is_load_due(now, Refusal::kLoad);
  }
  EXPECT_THAT(report(), HasSubstr("\nThe load could not be read"));
  budget.set_room({});
  wait::engine().configure({});
}

}  // namespace
}  // namespace hotprims::observe
