#include "native/entry/sleep_rewrite.hpp"

#include <algorithm>
#include <array>

#include "prims/base/log.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::native {
namespace {

using prims::Rounding;

enum Opcode : std::uint8_t {
  kNop = 0x00,
  kLconst0 = 0x09,
  kLconst1 = 0x0A,
  kBipush = 0x10,
  kLdc = 0x12,
  kLdc2W = 0x14,
  kIload2 = 0x1C,
  kLload0 = 0x1E,
  kLstore0 = 0x3F,
  kLadd = 0x61,
  kLshl = 0x79,
  kI2l = 0x85,
  kLcmp = 0x94,
  kIfeq = 0x99,
  kIfne = 0x9A,
  kIfge = 0x9C,
  kIfle = 0x9E,
  kIfIcmpge = 0xA2,
  kInvokestatic = 0xB8,
};

constexpr int kAny = -1;  // an index into the constant pool

// The two roundings, each with the call that follows it.
// clang-format off
constexpr auto kToNearest = std::to_array<int>({
    kIload2, kLdc, kAny, kIfIcmpge, 0, 13,          // if (nanos >= 500000
    kIload2, kIfeq, 0, 13,                          //     || (nanos != 0
    kLload0, kLconst0, kLcmp, kIfne, 0, 7,          //         && millis == 0))
    kLload0, kLconst1, kLadd, kLstore0,             //   millis++;
    kLload0, kInvokestatic, kAny, kAny});           // sleep(millis);
constexpr auto kUp = std::to_array<int>({
    kIload2, kIfle, 0, 15,                          // if (nanos > 0
    kLload0, kLdc2W, kAny, kAny, kLcmp, kIfge, 0, 7,//     && millis < Long.MAX_VALUE)
    kLload0, kLconst1, kLadd, kLstore0,             //   millis++;
    kLload0, kInvokestatic, kAny, kAny});           // sleep(millis);
// clang-format on
constexpr std::size_t kCallSize = 4;

// No constant can be added to the pool, so the code makes the tag from a byte.
constexpr std::uint8_t kTagShift = 56;
constexpr auto kTagByte = static_cast<std::uint8_t>(prims::kSleepNanosTag >> kTagShift);
static_assert(static_cast<jlong>(std::uint64_t{kTagByte} << kTagShift) == prims::kSleepNanosTag);

// An instruction starts wherever the old code has a branch target or a new line, and the stack is
// empty at each target and never deeper than before. So the old tables hold for the new code.
SleepRewrite replace(vm::Bytecodes with_call, Rounding kind) {
  const vm::Bytecodes rounding = with_call.first(with_call.size() - kCallSize);
  const vm::Bytecodes sleep = with_call.last(2);
  const auto to_end = static_cast<std::uint8_t>(rounding.size() - 1);
  // clang-format off
  std::vector<std::uint8_t> code{
      kIload2, kIfle, 0, to_end,
      kBipush, kTagByte, kI2l, kBipush, kTagShift, kLshl,
      kIload2, kI2l, kLadd, kInvokestatic, sleep[0], sleep[1]};
  // clang-format on
  code.resize(rounding.size(), kNop);
  return {rounding, kind, std::move(code)};
}

vm::Bytecodes find(std::span<const int> pattern, vm::Bytecodes code) {
  return std::ranges::search(code, pattern,
                             [](int byte, int wanted) { return wanted == kAny || byte == wanted; });
}

}  // namespace

Result<SleepRewrite> plan_sleep_rewrite(vm::Bytecodes method) {
  if (const auto found = find(kToNearest, method); !found.empty()) {
    return replace(found, Rounding::kToNearest);
  }
  if (const auto found = find(kUp, method); !found.empty()) return replace(found, Rounding::kUp);
  return error("its code is not the JDK's");
}

Result<void> rewrite_sleep(JNIEnv* env, const vm::Host& host, vm::Moment moment) {
  // The archive would hold our code, which a stock VM cannot run.
  const bool dumps_archive = BOOST_OUTCOME_TRYX(host.flag("DumpSharedSpaces"));
  if (dumps_archive) return success();

  const vm::LocalFrame frame(env);
  jclass thread = BOOST_OUTCOME_TRYX(vm::find_class(env, "java/lang/Thread"));
  jmethodID sleep = BOOST_OUTCOME_TRYX(vm::find_static_method(env, thread, "sleep", "(JI)V"));
  const vm::Bytecodes code = BOOST_OUTCOME_TRYX(vm::bytecodes_of(host, sleep));
  const SleepRewrite rewrite = BOOST_OUTCOME_TRYX(plan_sleep_rewrite(code));
  prims::note_stock_rounding(rewrite.kind);
  BOOST_OUTCOME_TRYV(vm::overwrite(host, moment, sleep, rewrite.rounding, rewrite.replacement));
  log::note("rewrote java/lang/Thread.sleep(JI)V to keep its nanoseconds");
  return success();
}

}  // namespace hotprims::native
