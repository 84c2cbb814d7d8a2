#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "prims/base/lazy.hpp"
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

// Counts times in bounded memory. A row of 32 buckets covers the first microsecond, and one more
// each doubling that has occurred. It is shared as a Counter is.
class Histogram {
 public:
  // All longer times count as this one, about 17 seconds.
  static constexpr Nanos kLongest{(std::int64_t{1} << 34) - 1};

  void add(Nanos time, std::int64_t count = 1) {
    const auto nanos = static_cast<std::size_t>(std::clamp(time, 0ns, kLongest).count());
    const auto row = static_cast<std::size_t>(std::bit_width(nanos / kFirstRowEnd));
    row_to_write(row)[nanos / width_in(row) % kSteps].add(count);
  }

  // Adds all of its times, or with -1 takes them off.
  void add(const Histogram& other, int sign = 1) {
    other.for_each([&](Nanos time, std::int64_t count) { add(time, sign * count); });
  }

  [[nodiscard]] std::int64_t count() const {
    std::int64_t sum = 0;
    for_each([&sum](Nanos /*time*/, std::int64_t count) { sum += count; });
    return sum;
  }

  // It is off by a 64th at most, or by 16 ns.
  [[nodiscard]] Nanos percentile(int percent) const {
    std::int64_t left = (count() * percent + 99) / 100;
    Nanos found{};
    for_each([&](Nanos time, std::int64_t count) {
      if (left > 0) found = time;
      left -= count;
    });
    return found;
  }

 private:
  static constexpr std::size_t kSteps = 32;
  static constexpr std::size_t kFirstRowEnd = 1024;
  using Row = std::array<Counter, kSteps>;

  static std::size_t width_in(std::size_t row) {
    return kFirstRowEnd / kSteps << (std::max<std::size_t>(row, 1) - 1);
  }

  Row& row_to_write(std::size_t row) { return row == 0 ? first_ : later_[row - 1].get(); }

  // Visits the middle and the count of each bucket that has any, from the shortest up.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t row = 0; row <= later_.size(); ++row) {
      const Row* const buckets = row == 0 ? &first_ : later_[row - 1].find();
      for (std::size_t step = 0; buckets != nullptr && step < kSteps; ++step) {
        const std::size_t start = (row == 0 ? step : kSteps + step) * width_in(row);
        const std::int64_t count = (*buckets)[step].value();
        if (count != 0) visit(Nanos(start + width_in(row) / 2), count);
      }
    }
  }

  Row first_;
  std::array<Lazy<Row>, 24> later_;
};

}  // namespace hotprims
