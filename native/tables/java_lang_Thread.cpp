#include "native/tables/tables.hpp"
#include "prims/jvm/jvm.hpp"

namespace hotprims::native {
namespace {

using namespace prims;  // NOLINT(google-build-using-namespace): the table names them all
using enum Role;

// JDK 19 and 20 match no set of rows, on purpose: their sleep0 has this descriptor but takes
// milliseconds.
// clang-format off
constexpr std::array kRows{
  row<&JVM_StartThread>        ("start0",           "()V",                   kAllReleases, kWrapped),
  row<&JVM_StopThread>         ("stop0",            "(Ljava/lang/Object;)V", until(18),    kWrapped),
  row<&JVM_IsThreadAlive>      ("isAlive",          "()Z",                   until(18),    kVms).if_present(),
  row<&JVM_SuspendThread>      ("suspend0",         "()V",                   until(18),    kVms),
  row<&JVM_ResumeThread>       ("resume0",          "()V",                   until(18),    kVms),
  row<&JVM_SetThreadPriority>  ("setPriority0",     "(I)V",                  kAllReleases, kVms),
  row<&JVM_Yield>              ("yield",            "()V",                   until(18),    kOwn),
  row<&JVM_Yield>              ("yield0",           "()V",                   since(21),    kOwn),
  row<&Thread_sleep>           ("sleep",            "(J)V",                  until(18),    kOwn),
  row<&Thread_sleepNanos>      ("sleep0",           "(J)V",                  only(21),     kOwn),
  row<&Thread_sleepNanos>      ("sleepNanos0",      "(J)V",                  since(22),    kOwn),
  row<&JVM_CurrentThread>      ("currentThread",    "()Ljava/lang/Thread;",  kAllReleases, kVms),
  row<&JVM_CountStackFrames>   ("countStackFrames", "()I",                   until(13),    kVms),
  row<&Thread_interrupt>       ("interrupt0",       "()V",                   kAllReleases, kWrapped),
  row<&JVM_IsInterrupted>      ("isInterrupted",    "(Z)Z",                  until(13),    kVms),
  row<&JVM_HoldsLock>          ("holdsLock",        "(Ljava/lang/Object;)Z", kAllReleases, kVms),
  row<&JVM_GetAllThreads>      ("getThreads",       "()[Ljava/lang/Thread;", kAllReleases, kVms),
  row<&JVM_DumpThreads>        ("dumpThreads",      "([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;",
                                                                             kAllReleases, kVms),
  row<&JVM_SetNativeThreadName>("setNativeName",    "(Ljava/lang/String;)V", kAllReleases, kOwn),

  row<&JVM_CurrentCarrierThread>   ("currentCarrierThread",    "()Ljava/lang/Thread;",   since(21), kVms),
  row<&JVM_SetCurrentThread>       ("setCurrentThread",        "(Ljava/lang/Thread;)V",  since(21), kVms),
  row<&JVM_GetStackTrace>          ("getStackTrace0",          "()Ljava/lang/Object;",   since(21), kVms),
  row<&JVM_GetNextThreadIdOffset>  ("getNextThreadIdOffset",   "()J",                    since(21), kVms),
  row<&JVM_ScopedValueCache>       ("scopedValueCache",        "()[Ljava/lang/Object;",  since(21), kVms),
  row<&JVM_SetScopedValueCache>    ("setScopedValueCache",     "([Ljava/lang/Object;)V", since(21), kVms),
  row<&JVM_FindScopedValueBindings>("findScopedValueBindings", "()Ljava/lang/Object;",   since(21), kVms),
  row<&JVM_EnsureMaterializedForStackWalk>(
                             "ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V",  since(21), kVms),
};
// clang-format on

}  // namespace

constexpr Table kThreadTable{"java/lang/Thread", kAllReleases, Coverage::kAllRegistered, kRows};

}  // namespace hotprims::native
