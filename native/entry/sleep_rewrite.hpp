#pragma once

#include <jni.h>

#include <cstdint>
#include <vector>

#include "prims/base/result.hpp"
#include "prims/jvm/jvm.hpp"
#include "prims/vm/bytecodes.hpp"

// On JDK 8 to 18, Thread.sleep(long millis, int nanos) checks its arguments, rounds, and calls
// sleep(millis). We put this in the place of the rounding, in as many bytes:
//
//   if (nanos > 0) sleep(kSleepNanosTag + nanos);  // tells Thread_sleep, which returns at once
namespace hotprims::native {

struct SleepRewrite {
  vm::Bytecodes rounding;  // the part of the method that goes
  prims::Rounding kind;
  std::vector<std::uint8_t> replacement;
};

// Fails if the method does not round as any JDK does, as when an agent has replaced that part.
Result<SleepRewrite> plan_sleep_rewrite(vm::Bytecodes method);

// Call it once Thread_sleep is bound. It fails if the method may have run.
Result<void> rewrite_sleep(JNIEnv* env, const vm::Host& host, vm::Moment moment);

// Makes the same change through JVMTI, at any time. The VM then compiles the program afresh, and
// JDK 8 and 11 walk all compiled code in every later full collection.
Result<void> redefine_sleep(JNIEnv* env, const vm::Host& host);

}  // namespace hotprims::native
