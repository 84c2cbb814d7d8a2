#include "prims/policy/room.hpp"

#include <algorithm>
#include <utility>

namespace hotprims::policy {
namespace {

constexpr double kShareOfIdle = 0.5;
constexpr double kLeastShareOfCores = 0.01;
constexpr double kMostShareOfCores = 0.05;
constexpr double kEnoughForAnyPacer = 0.7;  // of a core, as at 50,000 waits a second

// Running into a quota stops every thread until its period ends, so we keep clear of the last part.
constexpr double kSafePartOfQuota = 0.9;

// Other processes in the group may be doing the same sum. Each takes part of what is left, and so
// all together never take the whole. The part follows our share of the group's use.
constexpr double kLeastPartOfHeadroom = 0.25;
constexpr double kMostPartOfHeadroom = 0.5;

constexpr double kFirstShareOfQuota = 0.03;  // before its use is known

// The part of the way to a larger room that one reading goes.
constexpr double kGrowth = 0.5;
constexpr double kGrowthUnderQuota = 0.25;

// Shares of a core, between two readings.
struct Rates {
  Nanos elapsed;
  double process;
  double precision;
};

// `idle` counts what we spend on precision as idle too.
Room room_by_load(double cores, double idle) {
  const double least = std::max(cores * kLeastShareOfCores, Room::kLeast);
  const double most = std::max(cores * kMostShareOfCores, kEnoughForAnyPacer);
  return {.cores = std::clamp(idle * kShareOfIdle, least, most), .limit = Refusal::kLoad};
}

double idle_cores(const os::CpuSample& before, const LoadReading& after, const Rates& rates) {
  if (before.idle_seconds && after.cpu.idle_seconds) {
    return (*after.cpu.idle_seconds - *before.idle_seconds) / ratio(rates.elapsed, 1s);
  }
  // One free core is all that the probe can vouch for.
  return after.found_free_core ? std::min(after.cpu.cores - rates.process, 1.0) : 0;
}

// A total can fall, where it is the sum of the members and one has left.
double use_of(const os::CpuQuota& before, const os::CpuQuota& after, const Rates& rates) {
  return std::max(ratio(after.used - before.used, rates.elapsed), rates.process);
}

void limit_by_quota(Room& room, double cores) {
  if (cores >= room.cores) return;
  room.cores = cores;
  room.limit = Refusal::kQuota;
}

void keep_within(Room& room, const os::CpuQuota& before, const os::CpuQuota& after, double cores,
                 const Rates& rates) {
  if (after.throttled_periods > before.throttled_periods) {
    room.left_of_quota = Room::kNoneFree;
    return limit_by_quota(room, 0);
  }
  if (after.cores >= cores) return;  // We cannot use it up.
  const double used = use_of(before, after, rates);
  const double left = after.cores * kSafePartOfQuota - used;
  const double our_share = used > 0 ? rates.process / used : 1;
  room.left_of_quota = std::min(room.left_of_quota, left);
  limit_by_quota(room, std::max(left + rates.precision, 0.0) *
                           std::clamp(our_share, kLeastPartOfHeadroom, kMostPartOfHeadroom));
}

// One reading shows no load. Guess that half of the cores are idle, and that a quota is near.
// Hand-offs get no such benefit: even a short spell of spinning makes the kernel move threads
// apart.
Room first_guess(const os::CpuSample& cpu) {
  Room room = room_by_load(cpu.cores, cpu.cores / 2);
  for (const os::CpuQuota& quota : cpu.quotas) {
    if (quota.cores >= cpu.cores) continue;
    limit_by_quota(room, quota.cores * kFirstShareOfQuota);
    room.left_of_quota = Room::kNoneFree;
  }
  return room;
}

Room room_between(const LoadReading& before, const LoadReading& after) {
  const Nanos elapsed = after.cpu.taken_at - before.cpu.taken_at;
  const Rates rates{.elapsed = elapsed,
                    .process = ratio(after.cpu.process_busy - before.cpu.process_busy, elapsed),
                    .precision = ratio(after.spent - before.spent, elapsed)};
  const double idle = idle_cores(before.cpu, after, rates);
  Room room = room_by_load(after.cpu.cores, idle + rates.precision);
  if (after.cpu.cores > 1) room.idle = idle;
  for (std::size_t i = 0; i < after.cpu.quotas.size(); ++i) {
    keep_within(room, before.cpu.quotas[i], after.cpu.quotas[i], after.cpu.cores, rates);
  }
  return room;
}

// They are not if the clock has stepped back, or the process has other cores or another group.
bool are_comparable(const os::CpuSample& before, const os::CpuSample& after) {
  return after.taken_at > before.taken_at && after.cores == before.cores &&
         after.quotas.size() == before.quotas.size() &&
         after.idle_seconds.has_value() == before.idle_seconds.has_value();
}

}  // namespace

Room RoomGauge::update(LoadReading reading) {
  if (last_ && are_comparable(last_->cpu, reading.cpu)) {
    const double old = std::exchange(room_, room_between(*last_, reading)).cores;
    const double growth = room_.limit == Refusal::kQuota ? kGrowthUnderQuota : kGrowth;
    room_.cores = std::min(room_.cores, old + (room_.cores - old) * growth);
  } else {
    room_ = first_guess(reading.cpu);
  }
  last_ = std::move(reading);
  return room_;
}

}  // namespace hotprims::policy
