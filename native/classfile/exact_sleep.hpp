#pragma once

#include <cstdint>

#include "native/classfile/bytes.hpp"
#include "prims/base/result.hpp"

namespace hotprims::classfile {

// Takes the bytes of java.lang.Thread from JDK 8 to 18, and puts this in front of the body of
// sleep(long millis, int nanos):
//
//   if (millis + 1 > 0 && nanos > 0 && nanos <= 999_999) {
//     sleep(nanos_tag + nanos);  // tells JVM_Sleep, which returns at once
//     sleep(millis);
//     return;
//   }
//
// All bad arguments, and Long.MAX_VALUE, still reach the JDK's own code. The new calls report the
// line of the old one, so stack traces do not change.
Result<Bytes> make_sleep_exact(ByteView thread_class, std::int64_t nanos_tag);

}  // namespace hotprims::classfile
