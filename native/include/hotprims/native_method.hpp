#pragma once

#include <jni.h>

#include <limits>

#include "hotprims/descriptor.hpp"

// A row of a native table that the compiler has checked:
//
//   constexpr auto kSleep = hotprims::native_method<&sleep>("sleep", "(J)V", hotprims::until(18));
namespace hotprims {

// The JDK releases that have a method, both ends included.
struct Releases {
  int first = 0;
  int last = std::numeric_limits<int>::max();

  [[nodiscard]] constexpr bool include(int release) const {
    return first <= release && release <= last;
  }

  constexpr bool operator==(const Releases&) const = default;
};

inline constexpr Releases kAllReleases{};
constexpr Releases since(int release) { return {.first = release}; }
constexpr Releases until(int release) { return {.last = release}; }
constexpr Releases only(int release) { return {release, release}; }

struct NativeMethod {
  const char* name;
  const char* descriptor;
  void* (*function)();  // A constant cannot hold a function as a void*, so this gives it.
  Releases releases;

  // For RegisterNatives, which does not write to the strings.
  [[nodiscard]] JNINativeMethod to_jni() const {
    return {const_cast<char*>(name), const_cast<char*>(descriptor), function()};
  }
};

namespace detail {

template <auto Function>
void* address_of() {
  return reinterpret_cast<void*>(Function);
}

}  // namespace detail

template <auto Function>
consteval NativeMethod native_method(const char* name, const char* descriptor,
                                     Releases releases = kAllReleases) {
  descriptor_fits(descriptor, Function);  // Compiles only if it is true.
  return {name, descriptor, &detail::address_of<Function>, releases};
}

}  // namespace hotprims
