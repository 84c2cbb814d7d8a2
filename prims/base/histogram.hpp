#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "prims/base/time.hpp"

namespace hotprims {

// A number that one thread at a time adds to, and that any thread may read meanwhile.
class Counter {
 public:
  Counter() = default;
  Counter(const Counter& other) : value_(other.value()) {}
  Counter& operator=(const Counter&) = delete;

  void add(std::int64_t amount) { value_.store(value() + amount, std::memory_order_relaxed); }
  [[nodiscard]] std::int64_t value() const { return value_.load(std::memory_order_relaxed); }

 private:
  std::atomic<std::int64_t> value_{0};
};

// Counts times in fixed memory, with eight buckets to each doubling. It is shared as a Counter is.
class Histogram {
 public:
  // All longer times count as this one, about 17 seconds.
  static constexpr Nanos kLongest{(std::int64_t{1} << 34) - 1};

  void add(Nanos time) { buckets_[bucket_of(std::clamp(time, 0ns, kLongest))].add(1); }

  void add(const Histogram& other) {
    for (std::size_t i = 0; i < buckets_.size(); ++i) buckets_[i].add(other.buckets_[i].value());
  }

  [[nodiscard]] std::int64_t count() const {
    std::int64_t sum = 0;
    for (const Counter& bucket : buckets_) sum += bucket.value();
    return sum;
  }

  // A time that this share of the times do not exceed. It is at most an eighth too long.
  [[nodiscard]] Nanos percentile(int percent) const {
    std::int64_t left = (count() * percent + 99) / 100;
    std::size_t bucket = 0;
    while (bucket + 1 < buckets_.size() && (left -= buckets_[bucket].value()) > 0) ++bucket;
    return longest_in(bucket);
  }

 private:
  static constexpr std::size_t kSteps = 8;

  // A time is a number from 8 to 15, doubled so many times. The first 16 buckets are exact.
  static std::size_t bucket_of(Nanos time) {
    const auto nanos = static_cast<std::size_t>(time.count());
    const auto doublings = static_cast<std::size_t>(std::bit_width(nanos / (2 * kSteps)));
    return doublings * kSteps + (nanos >> doublings);
  }

  static Nanos longest_in(std::size_t bucket) {
    const std::size_t doublings = std::max<std::size_t>(bucket / kSteps, 1) - 1;
    return Nanos(((bucket - doublings * kSteps + 1) << doublings) - 1);
  }

  std::array<Counter, 32 * kSteps> buckets_;
};

}  // namespace hotprims
