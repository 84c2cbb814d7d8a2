#include "prims/wait/doorbell.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <type_traits>

namespace hotprims::wait {
namespace {

// The bells whose addresses hash alike.
struct alignas(64) Bucket {
  std::mutex lock;
  std::atomic<int> count{0};  // read without the lock
  Doorbell* first = nullptr;
};

// Daemon threads are still waiting while the process exits.
static_assert(std::is_trivially_destructible_v<Bucket>);

constexpr int kBucketBits = 11;
constinit std::array<Bucket, std::size_t{1} << kBucketBits> buckets;

Bucket& bucket_for(const void* address) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  return buckets[(reinterpret_cast<std::uintptr_t>(address) * kGoldenRatio) >> (64 - kBucketBits)];
}

}  // namespace

Doorbell::Doorbell(const void* address) : address_(address) {
  Bucket& bucket = bucket_for(address_);
  const std::lock_guard locked(bucket.lock);
  next_ = bucket.first;
  bucket.first = this;
  ++bucket.count;
}

Doorbell::~Doorbell() {
  Bucket& bucket = bucket_for(address_);
  const std::lock_guard locked(bucket.lock);
  Doorbell** link = &bucket.first;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
  --bucket.count;
}

void Doorbell::ring(const void* address) {
  Bucket& bucket = bucket_for(address);
  if (bucket.count.load() == 0) return;

  os::FutexWord* blocked = nullptr;
  {
    const std::lock_guard locked(bucket.lock);
    Doorbell* bell = bucket.first;
    while (bell != nullptr && bell->address_ != address) bell = bell->next_;
    if (bell != nullptr && bell->state_.exchange(kRung) == kBlocked) blocked = &bell->state_;
  }
  // Outside the lock, which the woken thread needs at once to take its bell down.
  if (blocked != nullptr) os::futex_wake(blocked);
}

bool Doorbell::wait_for(Nanos timeout) {
  std::uint32_t quiet = kQuiet;
  state_.compare_exchange_strong(quiet, kBlocked);
  return has_rung() || os::futex_wait(state_, kBlocked, timeout);
}

}  // namespace hotprims::wait
