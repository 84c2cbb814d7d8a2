// Who gets precision and what it costs, in whole simulated programs.

#include <gtest/gtest.h>

#include "tests/support/simulation.hpp"

namespace hotprims::policy {
namespace {

using testing::Actor;
using testing::idle_loop;
using testing::pacer;
using testing::Simulation;

constexpr Room kBusy{};

// The cores that `count` such threads use beyond stock, once they have run for `settle`.
double cost_of(Simulation& ours, int count, const Actor& each, Nanos settle) {
  Simulation stock;
  stock.unit = ours.unit;
  stock.block_cost = ours.block_cost;
  Actor left_alone = each;
  left_alone.is_selected = false;
  for (int i = 0; i < count; ++i) {
    ours.add(each);
    stock.add(left_alone);
  }
  ours.run(settle);
  stock.run(20ms);
  return ours.run(1s) - stock.run(1s);
}

// Uses the opening up.
void age(Simulation& program) {
  Actor& loop = program.add(idle_loop(100us));
  program.run(9s);
  loop.next_wait = [](Nanos /*now*/) { return 1h; };
}

TEST(Budget, IdleLoopsSettleWithinTheAllowance) {
  for (const Nanos unit : {Nanos(1), Nanos(1ms)}) {
    for (const auto& [count, length] : {std::pair{1, 200us}, {3, 1000us}, {30, 10'000us}}) {
      Simulation program;
      program.unit = unit;
      EXPECT_LT(cost_of(program, count, idle_loop(length), 9s), 0.025)
          << count << " " << unit.count();
    }
  }
}

TEST(Budget, SoDoLoopsWithTimesAtRandom) {
  for (const unsigned spread : {20'000U, 100'000U, 1'000'000U}) {
    Simulation program;
    const Actor jittery{.next_wait = [spread, random = testing::seeded_random()](Nanos) mutable {
      return 30us + Nanos(random() % spread);
    }};
    EXPECT_LT(cost_of(program, 1, jittery, 9s), 0.03) << spread;
  }
}

TEST(Budget, ALoopThatMeasuresSleepIsPreciseForFiveSecondsAndThenRefused) {
  Simulation program;
  program.unit = 1ms;
  const Actor& loop = program.add(idle_loop(200us));
  program.run(6s);
  EXPECT_GT(loop.share(Grade::kPrecise), 0.99);
  program.run(3s);
  program.run(1s);
  EXPECT_GT(loop.share(Refusal::kIdleLoop), 0.2);
}

TEST(Budget, ALoneLoopOfOneMillisecondIsPreciseForEverEvenOnABusyMachine) {
  Simulation program;
  age(program);
  program.room = kBusy;
  const Actor& loop = program.add(idle_loop(1ms));
  program.run(500ms);
  program.run(10s);
  EXPECT_GT(loop.share(Grade::kPrecise), 0.99);
}

TEST(Budget, ANamedLoopIsPreciseForEver) {
  Simulation program;
  age(program);
  program.config.thread_patterns = {"*"};
  const Actor& loop = program.add(idle_loop(100us));
  program.run(2s);
  EXPECT_GT(loop.share(Grade::kPrecise), 0.99);
}

TEST(Budget, APacerComesBeforeIdleLoopsWhateverTheBudget) {
  const Config named{.thread_patterns = {"*"}};
  for (const Config& config : {Config{}, Config{.fixed_cores = 0.025}, named}) {
    Simulation program;
    program.config = config;
    program.room = kBusy;
    for (int i = 0; i < 30; ++i) program.add(idle_loop(1ms));
    program.run(100ms);
    const Actor& paced = program.add(pacer(1ms));
    program.run(200ms);
    program.run(1s);
    EXPECT_GT(paced.share(Grade::kPrecise), 0.99);
  }
}

TEST(Budget, AFastPacerThatOnlyEverGotStockWaitsIsFoundByTrial) {
  for (const auto& [period, unit] : {std::pair{20us, Nanos(1)}, {100us, Nanos(1ms)}}) {
    Simulation program;
    age(program);
    program.unit = unit;
    for (int i = 0; i < 10; ++i) program.add(idle_loop(1ms));
    program.run(200ms);
    const Actor& paced = program.add(pacer(period));
    program.run(200ms);
    program.run(300ms);
    EXPECT_GT(paced.share(Grade::kPrecise), 0.99) << period.count();
  }
}

TEST(Budget, AnOccasionalTimerComesBeforeACrowdOfIdleLoops) {
  Simulation program;
  for (int i = 0; i < 30; ++i) program.add(idle_loop(1ms));
  const Actor& timer =
      program.add({.next_wait = [random = testing::seeded_random()](Nanos) mutable {
        return Nanos(random() % 10'000'000) + 100us;
      }});
  program.run(500ms);
  program.run(1s);
  EXPECT_GT(timer.share(Grade::kPrecise), 0.9);
}

TEST(Budget, ACrowdThatCannotBeServedGetsNothingUntilItHasGone) {
  Simulation program;
  age(program);
  std::vector<Actor*> crowd(40);
  for (Actor*& actor : crowd) actor = &program.add(idle_loop(1ms));
  program.run(200ms);
  const Nanos spent = program.budget().spent();
  program.run(1s);
  EXPECT_LT(program.budget().spent() - spent, 100us);

  for (Actor* const actor : crowd) actor->next_wait = [](Nanos /*now*/) { return 1h; };
  const Actor& last = program.add(idle_loop(1ms));
  program.run(500ms);
  program.run(500ms);
  EXPECT_GT(last.share(Grade::kPrecise), 0.99);
}

TEST(Budget, ARefusedLoopIsSeldomPlannedUnlessEveryWaitMustBeCounted) {
  for (const Nanos length : {Nanos(1), Nanos(20us)}) {
    Simulation program;
    age(program);
    const Actor& loop = program.add(idle_loop(length));
    program.run(500ms);
    EXPECT_LT(loop.planned, loop.waits / 4);
    program.config.times_every_wait = true;
    program.run(10ms);
    program.run(100ms);
    EXPECT_EQ(loop.planned, loop.waits);
  }
}

TEST(Budget, PacersPastTheBudgetGetPlainWaitsBeforeStockOnes) {
  Simulation program;
  program.config.fixed_cores = 0.045;
  program.block_cost = 20us;
  std::array<const Actor*, 8> pacers{};
  for (const Actor*& each : pacers) each = &program.add(pacer(1ms));
  program.run(500ms);
  program.run(1s);
  double plain = 0;
  for (const Actor* const each : pacers) {
    plain += each->share(Grade::kPlain);
    EXPECT_LT(each->share(Grade::kStock), 0.01);
  }
  EXPECT_GT(plain, 1);
}

TEST(Budget, AFixedBudgetCapsRealCpuWhateverBlocksAndWorkCost) {
  for (const Nanos unit : {Nanos(1), Nanos(1ms)}) {
    for (const auto& [block, work] : {std::pair{4us, 0us}, {30us, 0us}, {9us, 20us}}) {
      Simulation program;
      program.config.fixed_cores = 0.1;
      program.unit = unit;
      program.block_cost = block;
      Actor loop = idle_loop(100us);
      loop.work = work;
      EXPECT_NEAR(cost_of(program, 4, loop, 300ms), 0.085, 0.02)
          << unit.count() << " " << block.count() << " " << work.count();
    }
  }
}

TEST(Budget, APacerSpendsNoMoreThanTheRoom) {
  Simulation program;
  program.room = kBusy;
  EXPECT_LT(cost_of(program, 1, pacer(100us), 500ms), Room::kLeast * 1.2);
}

TEST(Budget, NothingIsSpentWithoutRoomAndTheReasonIsGiven) {
  Simulation program;
  program.room = {.cores = 0, .limit = Refusal::kQuota};
  const Actor& paced = program.add(pacer(1ms));
  program.run(500ms);
  program.run(500ms);
  EXPECT_EQ(paced.share(Refusal::kQuota), 1);
  program.room = kBusy;
  program.run(500ms);
  EXPECT_GT(paced.share(Grade::kPrecise), 0.5);
}

TEST(Budget, ItGoesOnAfterTheClockHasSteppedBack) {
  Simulation program;
  const Actor& paced = program.add(pacer(200us));
  const Actor& loop = program.add(idle_loop(2ms));
  program.run(1s);
  program.step_clock_back(4s);
  program.load_readings = 0;
  program.run(1s);
  EXPECT_GT(paced.share(Grade::kPrecise), 0.99);
  EXPECT_GT(loop.share(Grade::kPrecise), 0.99);
  EXPECT_GT(program.load_readings, 5);
}

TEST(Budget, TheLoadIsReadOnlyWhileThereIsSpendingAndNeverOften) {
  Simulation quiet;
  quiet.add(idle_loop(1s));
  quiet.run(60s);
  EXPECT_LE(quiet.load_readings, 1);

  Simulation busy;
  busy.add(pacer(100us));
  busy.run(2s);
  EXPECT_NEAR(busy.load_readings, 20, 1);
}

TEST(Budget, ALoadThatCannotBeReadCountsAsABusyMachine) {
  Simulation program;
  program.add(pacer(100us));
  program.run(500ms);
  EXPECT_FALSE(program.budget().is_load_overdue());
  program.room.reset();
  program.run(1500ms);
  EXPECT_TRUE(program.budget().is_load_overdue());
  const Nanos spent = program.budget().spent();
  program.run(1s);
  EXPECT_LT(ratio(program.budget().spent() - spent, 1s), Room::kLeast * 1.1);
}

}  // namespace
}  // namespace hotprims::policy
