#pragma once

#include "tools/classfile/bytes.hpp"

namespace hotprims::classes {

enum class Wrapper { kNone, kZlib };

// Libraries and jars shrink to a tenth at best.
inline constexpr std::uint64_t kLargestAtAnyRatio = std::uint64_t{64} << 20U;
inline constexpr std::uint64_t kLargestRatio = 100;

// Fails unless `packed` inflates to exactly `size` bytes.
Result<classfile::Bytes> inflate(classfile::ByteView packed, std::uint64_t size, Wrapper wrapper);

}  // namespace hotprims::classes
