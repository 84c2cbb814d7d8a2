#pragma once

#include <atomic>

namespace hotprims {

// A T that takes no memory until it is first written. One thread at a time writes, and any may read
// meanwhile, if T allows that.
template <typename T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy& other) {
    if (const T* const value = other.find()) value_.store(new T(*value), std::memory_order_relaxed);
  }
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete find(); }

  T& get() {
    if (value_.load(std::memory_order_relaxed) == nullptr) {
      value_.store(new T, std::memory_order_release);
    }
    return *value_.load(std::memory_order_relaxed);
  }

  // Null if nothing has been written.
  [[nodiscard]] const T* find() const { return value_.load(std::memory_order_acquire); }

 private:
  std::atomic<T*> value_{nullptr};
};

}  // namespace hotprims
