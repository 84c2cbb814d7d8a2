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

// Two threads that spin for each other keep two cores busy. Here their own use counts as free.
constexpr double kCoresForHandOffs = 1.5;
constexpr double kQuotaForHandOffs = 2;

// The part of the way to a larger room that one reading goes.
constexpr double kGrowth = 0.5;
constexpr double kGrowthUnderQuota = 0.25;

// Shares of a core, between two readings.
struct Rates {
  Nanos elapsed;
  double process;
  double precision;
  double handing_off;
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

// None if this quota sets no limit.
std::optional<double> room_within(const os::CpuQuota& before, const os::CpuQuota& after,
                                  double cores, const Rates& rates) {
  if (after.throttled_periods > before.throttled_periods) return 0;
  if (after.cores >= cores) return std::nullopt;  // We cannot use it up.
  const double used = use_of(before, after, rates);
  const double headroom = after.cores * kSafePartOfQuota - (used - rates.precision);
  const double our_share = used > 0 ? rates.process / used : 1;
  return std::max(headroom, 0.0) * std::clamp(our_share, kLeastPartOfHeadroom, kMostPartOfHeadroom);
}

void limit_by_quota(Room& room, std::optional<double> cores) {
  if (!cores || *cores >= room.cores) return;
  room.cores = *cores;
  room.limit = Refusal::kQuota;
}

Refusal bar_to_hand_offs(const os::CpuSample& before, const LoadReading& after,
                         const Rates& rates) {
  for (std::size_t i = 0; i < after.cpu.quotas.size(); ++i) {
    const os::CpuQuota& quota = after.cpu.quotas[i];
    if (quota.throttled_periods > before.quotas[i].throttled_periods) return Refusal::kQuota;
    const double others = std::max(use_of(before.quotas[i], quota, rates) - rates.handing_off, 0.0);
    if (quota.cores < after.cpu.cores &&
        quota.cores * kSafePartOfQuota - others < kQuotaForHandOffs) {
      return Refusal::kQuota;
    }
  }
  const double free =
      std::min(idle_cores(before, after, rates) + rates.handing_off, after.cpu.cores);
  return free < kCoresForHandOffs ? Refusal::kLoad : Refusal::kNone;
}

// One reading shows no load. Guess that half of the cores are idle, and that a quota is near.
// Hand-offs get no such benefit: even a short spell of spinning makes the kernel move threads
// apart.
Room first_guess(const os::CpuSample& cpu) {
  Room room = room_by_load(cpu.cores, cpu.cores / 2);
  for (const os::CpuQuota& quota : cpu.quotas) {
    if (quota.cores >= cpu.cores) continue;
    limit_by_quota(room, quota.cores * kFirstShareOfQuota);
    room.bar_to_hand_offs = Refusal::kQuota;
  }
  return room;
}

Room room_between(const LoadReading& before, const LoadReading& after) {
  const Nanos elapsed = after.cpu.taken_at - before.cpu.taken_at;
  const Rates rates{.elapsed = elapsed,
                    .process = ratio(after.cpu.process_busy - before.cpu.process_busy, elapsed),
                    .precision = ratio(after.spent - before.spent, elapsed),
                    .handing_off = ratio(after.handing_off - before.handing_off, elapsed)};
  Room room = room_by_load(after.cpu.cores, idle_cores(before.cpu, after, rates) + rates.precision);
  for (std::size_t i = 0; i < after.cpu.quotas.size(); ++i) {
    limit_by_quota(room,
                   room_within(before.cpu.quotas[i], after.cpu.quotas[i], after.cpu.cores, rates));
  }
  room.bar_to_hand_offs = bar_to_hand_offs(before.cpu, after, rates);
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
