#include "native/tables/tables.hpp"
#include "prims/jvm/jvm.hpp"
#include "prims/vm/thread_object.hpp"

namespace hotprims::native {
namespace {

using namespace prims;  // NOLINT(google-build-using-namespace): the table names them all
using enum Role;

// The natives of all releases. Each JDK has some of them, and may have others, which stay its own.
// clang-format off
constexpr std::array kRows{
  row<&JVM_StartThread>        ("start0",           "()V",                   kWrapped).needed(),
  row<&JVM_StopThread>         ("stop0",            "(Ljava/lang/Object;)V", kWrapped),
  row<&JVM_IsThreadAlive>      ("isAlive",          "()Z",                   kVms),
  row<&JVM_SuspendThread>      ("suspend0",         "()V",                   kVms),
  row<&JVM_ResumeThread>       ("resume0",          "()V",                   kVms),
  row<&JVM_SetThreadPriority>  ("setPriority0",     "(I)V",                  kVms),
  row<&JVM_Yield>              ("yield",            "()V",                   kOwn),
  row<&JVM_Yield>              ("yield0",           "()V",                   kOwn),
  row<&Thread_sleep>           ("sleep",            "(J)V",                  kOwn).needed(&vm::sleeps_in_millis),
  row<&Thread_sleepNanos>      ("sleepNanos0",      "(J)V",                  kOwn).needed(&vm::has_virtual_threads),
  // On JDK 19 and 20 this takes milliseconds, so they are refused.
  row<&Thread_sleepNanos>      ("sleep0",           "(J)V",                  kOwn, since(21)),
  row<&JVM_CurrentThread>      ("currentThread",    "()Ljava/lang/Thread;",  kVms).needed(),
  row<&JVM_CountStackFrames>   ("countStackFrames", "()I",                   kVms),
  row<&Thread_interrupt>       ("interrupt0",       "()V",                   kWrapped).needed(),
  row<&JVM_IsInterrupted>      ("isInterrupted",    "(Z)Z",                  kVms).needed(&vm::hides_interrupt_flag),
  row<&JVM_HoldsLock>          ("holdsLock",        "(Ljava/lang/Object;)Z", kVms),
  row<&JVM_GetAllThreads>      ("getThreads",       "()[Ljava/lang/Thread;", kVms),
  row<&JVM_DumpThreads>        ("dumpThreads",      "([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;", kVms),
  row<&JVM_SetNativeThreadName>("setNativeName",    "(Ljava/lang/String;)V", kVms),

  row<&JVM_CurrentCarrierThread>   ("currentCarrierThread",    "()Ljava/lang/Thread;",   kVms).needed(&vm::has_virtual_threads),
  row<&JVM_SetCurrentThread>       ("setCurrentThread",        "(Ljava/lang/Thread;)V",  kVms),
  row<&JVM_GetStackTrace>          ("getStackTrace0",          "()Ljava/lang/Object;",   kVms),
  row<&JVM_GetStackTrace>          ("getStackTrace0",          "()[Ljava/lang/StackTraceElement;", kVms),
  row<&JVM_GetNextThreadIdOffset>  ("getNextThreadIdOffset",   "()J",                    kVms),
  row<&JVM_ScopedValueCache>       ("scopedValueCache",        "()[Ljava/lang/Object;",  kVms),
  row<&JVM_SetScopedValueCache>    ("setScopedValueCache",     "([Ljava/lang/Object;)V", kVms),
  row<&JVM_FindScopedValueBindings>("findScopedValueBindings", "()Ljava/lang/Object;",   kVms),
  row<&JVM_EnsureMaterializedForStackWalk>(
                             "ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V",  kVms),
};
// clang-format on

}  // namespace

constexpr Table kThreadTable{"java/lang/Thread", kAllReleases, Source::kRegistered, kRows};

}  // namespace hotprims::native
