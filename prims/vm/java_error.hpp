#pragma once

#include "prims/base/result.hpp"

namespace hotprims::vm {

// An exception for Java to see. It owns nothing, so a prim can fail without allocating.
struct JavaError {
  const char* class_name = nullptr;
  const char* message = nullptr;
};

// The VM has thrown one already.
inline constexpr JavaError kPendingException{};

template <typename T>
using JavaResult = Result<T, JavaError>;

}  // namespace hotprims::vm
