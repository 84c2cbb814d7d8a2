#pragma once

#include <chrono>
#include <cstdint>

namespace hotprims {

// A length of time, or an instant as the time since some clock's epoch.
using Nanos = std::chrono::nanoseconds;

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace): for 5us

// Java's timeouts run to Long.MAX_VALUE milliseconds. Sums and products of non-negative times stop
// here, 292 years on, and do not overflow.
inline constexpr Nanos kForever = Nanos::max();

constexpr Nanos saturating_add(Nanos a, Nanos b) { return a > kForever - b ? kForever : a + b; }

constexpr Nanos saturating_times(std::int64_t count, Nanos unit) {
  std::int64_t product = 0;
  return __builtin_mul_overflow(count, unit.count(), &product) ? kForever : Nanos(product);
}

// Whether `now` is in the `span` that began at `since`. It is not once the clock has stepped back.
constexpr bool is_within(Nanos now, Nanos since, Nanos span) {
  return now >= since && now < saturating_add(since, span);
}

constexpr Nanos scaled(Nanos time, double factor) {
  return Nanos(static_cast<std::int64_t>(static_cast<double>(time.count()) * factor));
}

constexpr double ratio(Nanos a, Nanos b) {
  return static_cast<double>(a.count()) / static_cast<double>(b.count());
}

}  // namespace hotprims
