#include "prims/wait/doorbell.hpp"

#include <array>
#include <cassert>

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

}  // namespace

Doorbell::Doorbell(const void* address)
    : address_(reinterpret_cast<std::uintptr_t>(address)), unhung_(address_) {
  assert(address_ != 0 && (address_ & kStateBits) == 0);
  for (os::FutexWord& word : bucket_for(address_).bells) {
    std::uint64_t free = 0;
    if (word.load(std::memory_order_relaxed) == 0 && word.compare_exchange_strong(free, address_)) {
      word_ = &word;
      break;
    }
  }
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

Doorbell::~Doorbell() { word_->store(0, std::memory_order_release); }

void Doorbell::ring(const void* address) {
  const auto wanted = reinterpret_cast<std::uintptr_t>(address);
  if (wanted == 0) return;  // a thread that is not alive
  std::atomic_thread_fence(std::memory_order_seq_cst);
  for (os::FutexWord& word : bucket_for(wanted).bells) {
    for (std::uint64_t seen = word.load(); (seen & ~kStateBits) == wanted;) {
      if (!word.compare_exchange_weak(seen, wanted | kRung)) continue;
      if (seen == (wanted | kBlocked)) os::futex_wake(word);
      return;
    }
  }
}

os::FutexEnd Doorbell::wait_for(Nanos timeout) {
  std::uint64_t quiet = address_ | kQuiet;
  word_->compare_exchange_strong(quiet, address_ | kBlocked);
  return has_rung() ? os::FutexEnd::kReturned
                    : os::futex_wait(*word_, address_ | kBlocked, timeout);
}

}  // namespace hotprims::wait
