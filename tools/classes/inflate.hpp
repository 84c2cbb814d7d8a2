#pragma once

#include "tools/classfile/bytes.hpp"

namespace hotprims::classes {

enum class Wrapper { kNone, kZlib };

// Fails unless `packed` inflates to exactly `size` bytes.
Result<classfile::Bytes> inflate(classfile::ByteView packed, std::uint64_t size, Wrapper wrapper);

}  // namespace hotprims::classes
