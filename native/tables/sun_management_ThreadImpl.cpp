#include "native/tables/tables.hpp"
#include "prims/observe/management.hpp"
#include "prims/vm/thread_object.hpp"

namespace hotprims::native {
namespace {

using vm::sleeps_in_millis;
using enum Role;

// Later releases can sleep for any time inside the VM, which then does the sums.
constexpr Releases kMillisSleep = until(18);

constexpr std::array kRows{
    row<&observe::ThreadImpl_setContentionMonitoring>("setThreadContentionMonitoringEnabled0",
                                                      "(Z)V", kWrapped)
        .exported_as("Java_sun_management_ThreadImpl_setThreadContentionMonitoringEnabled0")
        .needed(),
    row<&observe::ThreadImpl_getThreadInfo>(
        "getThreadInfo1", "([JI[Ljava/lang/management/ThreadInfo;)V", kWrapped, kMillisSleep)
        .exported_as("Java_sun_management_ThreadImpl_getThreadInfo1")
        .needed(&sleeps_in_millis),
    // Early updates of JDK 8 take no depth.
    row<&observe::ThreadImpl_dumpThreads>(
        "dumpThreads0", "([JZZI)[Ljava/lang/management/ThreadInfo;", kWrapped, kMillisSleep)
        .exported_as("Java_sun_management_ThreadImpl_dumpThreads0"),
    row<&observe::ThreadImpl_resetContentionTimes>("resetContentionTimes0", "(J)V", kWrapped,
                                                   kMillisSleep)
        .exported_as("Java_sun_management_ThreadImpl_resetContentionTimes0")
        .needed(&sleeps_in_millis),
};

}  // namespace

constexpr Table kThreadImplTable{"sun/management/ThreadImpl", kAllReleases, Source::kExported,
                                 kRows};

}  // namespace hotprims::native
