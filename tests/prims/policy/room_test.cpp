#include "prims/policy/room.hpp"

#include <array>

#include <gtest/gtest.h>

#include "prims/policy/budget.hpp"

namespace hotprims::policy {
namespace {

// A process on a machine whose load stays as it is set, in cores.
struct Process {
  double cores = 4;
  double idle = 4;
  double busy = 0;
  double precision = 0;  // part of `busy`
  double others_in_group = 0;

  RoomGauge gauge{};
  LoadReading reading{.cpu = {.idle_seconds = 0}};

  Room read() {
    constexpr Nanos kPeriod = 100ms;
    os::CpuSample& cpu = reading.cpu;
    cpu.taken_at += kPeriod;
    cpu.cores = cores;
    if (cpu.idle_seconds) *cpu.idle_seconds += idle * ratio(kPeriod, 1s);
    cpu.process_busy += scaled(kPeriod, busy);
    for (os::CpuQuota& quota : cpu.quotas) quota.used += scaled(kPeriod, busy + others_in_group);
    reading.spent += scaled(kPeriod, precision);
    return gauge.update(reading);
  }

  Room settled() {
    for (int i = 0; i < 50; ++i) read();
    return read();
  }
};

Refusal bar_to_hand_offs(const Room& room, double share_of_core) {
  Budget budget;
  budget.set_room(room);
  return budget.admit_hand_offs(0ns, share_of_core);
}

TEST(Room, AdmitsHandOffsInAThreadThatHasACoreOrCouldHaveOne) {
  const auto bar = [](double cores, double idle, double share_of_core) {
    Process process{.cores = cores, .idle = idle, .busy = cores - idle};
    return bar_to_hand_offs(process.settled(), share_of_core);
  };
  EXPECT_EQ(bar_to_hand_offs(Process{}.read(), 1), Refusal::kLoad);  // One reading shows no load.
  EXPECT_EQ(bar(2, 0.8, 0.5), Refusal::kNone);
  EXPECT_EQ(bar(2, 0, 0.95), Refusal::kNone);
  EXPECT_EQ(bar(64, 3, 0), Refusal::kNone);
  EXPECT_EQ(bar(2, 0, 0.67), Refusal::kLoad);  // beside a busy worker
  EXPECT_EQ(bar(64, 0.2, 0.5), Refusal::kLoad);
  EXPECT_EQ(bar(1, 0.5, 0.5), Refusal::kLoad);
}

TEST(Room, BarsHandOffsUnlessAQuotaHasRoomForTwoThreadsToSpin) {
  Process process{.cores = 16, .idle = 15, .busy = 1};
  process.reading.cpu.quotas = {{.cores = 3}};
  EXPECT_EQ(bar_to_hand_offs(process.read(), 1), Refusal::kQuota);
  EXPECT_EQ(bar_to_hand_offs(process.read(), 0.5), Refusal::kNone);
  ++process.reading.cpu.quotas[0].throttled_periods;
  EXPECT_EQ(bar_to_hand_offs(process.read(), 1), Refusal::kQuota);
  process.others_in_group = 0.8;
  EXPECT_EQ(bar_to_hand_offs(process.read(), 0.5), Refusal::kQuota);
  process.busy = 2;
  EXPECT_EQ(bar_to_hand_offs(process.read(), 1), Refusal::kQuota);
}

TEST(Room, IsGenerousWhileCoresAreIdleButBounded) {
  Process process;
  EXPECT_NEAR(process.settled().cores, 0.7, 1e-3);
  process.cores = process.idle = 64;
  EXPECT_NEAR(process.settled().cores, 3.2, 1e-3);
}

TEST(Room, FallsAtOnceWhenOthersTakeOurCoresAndGrowsBySteps) {
  Process process{.cores = 1, .idle = 1};
  const double full = process.settled().cores;
  process.idle = 0;
  EXPECT_EQ(process.read().cores, Room::kLeast);
  process.idle = 1;
  EXPECT_LT(process.read().cores, full * 0.6);
}

TEST(Room, WhatWeSpendFromANeighboursShareDoesNotJustifyItself) {
  Process process{.cores = 1, .idle = 0, .precision = 0.4};
  for (int i = 0; i < 10; ++i) process.precision = process.read().cores;
  EXPECT_EQ(process.precision, Room::kLeast);
}

TEST(Room, WithoutIdleTimesItGoesByTheProbe) {
  Process process;
  process.reading.cpu.idle_seconds.reset();
  EXPECT_NEAR(process.settled().cores, 0.5, 1e-3);
  process.reading.found_free_core = false;
  EXPECT_EQ(process.read().cores, 0.04);
}

TEST(Room, ThereIsEnoughForAPacerAtThreeQuartersOfAQuotaAndNoneNearItsEnd) {
  Process process{.busy = 0.75};
  process.reading.cpu.quotas = {{.cores = 1}};
  EXPECT_GT(process.settled().cores, 0.05);
  process.others_in_group = 0.16;
  const Room room = process.read();
  EXPECT_EQ(room.cores, 0);
  EXPECT_EQ(room.limit, Refusal::kQuota);
}

TEST(Room, AnyQuotaThatHasRunOutLeavesNone) {
  Process process;
  process.reading.cpu.quotas = {{.cores = 2}, {.cores = 8}};
  EXPECT_GT(process.settled().cores, 0.3);
  ++process.reading.cpu.quotas[1].throttled_periods;
  EXPECT_EQ(process.read().cores, 0);
}

TEST(Room, AQuotaOfAllOurCoresIsNoLimit) {
  Process process{.idle = 0, .busy = 4};
  process.reading.cpu.quotas = {{.cores = 4}};
  EXPECT_EQ(process.settled().cores, 0.04);
}

TEST(Room, ProcessesThatShareAQuotaAndSpendAllTheirRoomStayWithinIt) {
  constexpr double kQuota = 0.5;
  constexpr double kStock = 0.06;
  std::array<Process, 6> group;
  for (Process& process : group) process.reading.cpu.quotas = {{.cores = kQuota}};
  double used = kStock * group.size();
  for (int period = 0; period < 50; ++period) {
    for (Process& process : group) {
      process.busy = kStock + process.precision;
      process.others_in_group = used - process.busy;
    }
    used = 0;
    for (Process& process : group) used += kStock + (process.precision = process.read().cores);
    ASSERT_LT(used, kQuota * 0.93);
  }
  EXPECT_GT(used, kStock * group.size() + 0.03);
}

TEST(Room, AStepOfTheClockIsNoReading) {
  Process process;
  process.settled();
  process.reading.cpu.taken_at -= 4s;
  EXPECT_GT(process.read().cores, 0.5);
}

}  // namespace
}  // namespace hotprims::policy
