#include "prims/wait/doorbell.hpp"

#include <array>
#include <cassert>

#include "prims/os/clock.hpp"
#include "prims/os/scheduler.hpp"

namespace hotprims::wait {
namespace {

// The bells whose addresses hash alike. Zero is a free place.
struct alignas(64) Bucket {
  std::array<os::FutexWord, 8> bells{};
};

constexpr int kBucketBits = 11;
constinit std::array<Bucket, std::size_t{1} << kBucketBits> buckets;

Bucket& bucket_for(std::uint64_t address) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  return buckets[(address * kGoldenRatio) >> (64 - kBucketBits)];
}

// Alerts are too seldom for two at once to matter.
constinit std::atomic<int> core_of_last_alert{0};

// No address of a program has this bit.
constexpr std::uint64_t kAwaitsFuture = std::uint64_t{1} << 63;

// 48 bits of the time, which come round every three days, and 13 of the core.
constexpr int kTimeShift = 16;

std::uint64_t pack(Nanos time, int core) {
  const auto low = static_cast<std::uint16_t>(static_cast<unsigned>(core) << 3U);
  return static_cast<std::uint64_t>(time.count()) << kTimeShift | low;
}

}  // namespace

Doorbell::Doorbell(const void* address, bool awaits_future)
    : address_(reinterpret_cast<std::uintptr_t>(address) | (awaits_future ? kAwaitsFuture : 0)),
      unhung_(address_) {
  assert(address != nullptr && (address_ & kStateBits) == 0);
  for (os::FutexWord& word : bucket_for(address_ & ~kAwaitsFuture).bells) {
    std::uint64_t free = 0;
    if (word.load(std::memory_order_relaxed) == 0 && word.compare_exchange_strong(free, address_)) {
      word_ = &word;
      break;
    }
  }
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

Doorbell::~Doorbell() { word_->store(0, std::memory_order_release); }

Doorbell::Answer Doorbell::ring(const void* address, bool is_by_timer) {
  const auto wanted = reinterpret_cast<std::uintptr_t>(address);
  if (wanted == 0) return {};  // a thread that is not alive
  std::atomic_thread_fence(std::memory_order_seq_cst);
  for (os::FutexWord& word : bucket_for(wanted).bells) {
    if (const auto answer = ring(word, wanted, is_by_timer)) return *answer;
  }
  return {};
}

void Doorbell::ring_all(const void* address) {
  const auto wanted = reinterpret_cast<std::uintptr_t>(address);
  std::atomic_thread_fence(std::memory_order_seq_cst);
  for (os::FutexWord& word : bucket_for(wanted).bells) ring(word, wanted, false);
}

std::optional<Doorbell::Answer> Doorbell::ring(os::FutexWord& word, std::uint64_t address,
                                               bool is_by_timer) {
  for (std::uint64_t seen = word.load(); (seen & ~kAwaitsFuture) - address < kRung;) {
    const auto state = static_cast<State>(seen & kStateBits);
    const std::uint64_t details = state == kQuiet ? 0 : pack(os::now(), os::current_core());
    if (!word.compare_exchange_weak(seen, details | (is_by_timer ? kByTimer : 0) | kRung)) continue;
    if (state == kBlocked) os::futex_wake(word);
    return Answer{.is_enough = state != kElsewhere,
                  .woken = {.state = state == kQuiet ? policy::Woken::State::kSpinning
                                                     : policy::Woken::State::kAsleep,
                            .awaits_future = (seen & kAwaitsFuture) != 0}};
  }
  return std::nullopt;
}

void Doorbell::alert(const void* address) {
  const auto wanted = reinterpret_cast<std::uintptr_t>(address);
  core_of_last_alert.store(os::current_core(), std::memory_order_relaxed);
  for (os::FutexWord& word : bucket_for(wanted).bells) {
    std::uint64_t seen = word.load();
    if ((seen & ~kAwaitsFuture) == (wanted | kBlocked) &&
        word.compare_exchange_strong(seen, seen - kBlocked + kQuiet)) {
      return os::futex_wake(word);
    }
  }
}

bool Doorbell::is_alerted_from_another_core() const {
  return word_->load() == (address_ | kQuiet) &&
         core_of_last_alert.load(std::memory_order_relaxed) != os::current_core();
}

void Doorbell::note_block_elsewhere() {
  std::uint64_t quiet = address_ | kQuiet;
  word_->compare_exchange_strong(quiet, address_ | kElsewhere);
}

std::optional<Doorbell::Ring> Doorbell::details(Nanos now, int core) const {
  const std::uint64_t word = word_->load() & ~kByTimer;
  if ((word & kStateBits) != kRung || word == kRung) return std::nullopt;
  const std::uint64_t here = pack(now, core) | kRung;
  constexpr std::uint64_t kBelowTime = (std::uint64_t{1} << kTimeShift) - 1;
  return Ring{.ago = Nanos(((here | kBelowTime) - (word | kBelowTime)) >> kTimeShift),
              .is_from_that_core = ((here ^ word) & kBelowTime) == 0};
}

os::FutexEnd Doorbell::wait_for(Nanos timeout, os::Clock clock) {
  for (std::uint64_t seen = word_->load(); seen - address_ < kBlocked;) {
    if (word_->compare_exchange_weak(seen, address_ | kBlocked)) break;
  }
  return has_rung() ? os::FutexEnd::kReturned
                    : os::futex_wait(*word_, address_ | kBlocked, timeout, clock);
}

}  // namespace hotprims::wait
