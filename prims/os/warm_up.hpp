#pragma once

#include <cstddef>
#include <cstdint>

namespace hotprims::os {

// Starts to load the code and data that the calling thread is about to return to.
//
// A core that has idled for milliseconds has empty caches and TLBs, and the way back into the Java
// caller then takes several microseconds. The top of the stack holds that way's return addresses
// and frame data. A prefetch is only a hint and cannot fault, so words that are not pointers do no
// harm. Every thread has more stack than this above a Java native method.
__attribute__((no_sanitize("address", "thread"), noinline)) inline void warm_up_return_path() {
  constexpr std::size_t kWords = 160;
  constexpr std::size_t kCacheLine = 64;
  const auto* const stack = static_cast<const volatile std::uintptr_t*>(__builtin_frame_address(0));
  for (std::size_t i = 0; i < kWords; ++i) {
    const std::uintptr_t word = stack[i];
    // NOLINTBEGIN(performance-no-int-to-ptr): arithmetic on a word that is no pointer is undefined
    __builtin_prefetch(reinterpret_cast<const void*>(word));
    __builtin_prefetch(reinterpret_cast<const void*>(word + kCacheLine));
    // NOLINTEND(performance-no-int-to-ptr)
  }
}

}  // namespace hotprims::os
