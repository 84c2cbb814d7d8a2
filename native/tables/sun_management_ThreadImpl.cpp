#include "native/tables/tables.hpp"
#include "prims/observe/management.hpp"

namespace hotprims::native {
namespace {

using enum Role;

constexpr std::array kRows{
    row<&observe::ThreadImpl_setContentionMonitoring>("setThreadContentionMonitoringEnabled0",
                                                      "(Z)V", kAllReleases, kWrapped)
        .exported_as("Java_sun_management_ThreadImpl_setThreadContentionMonitoringEnabled0"),

    // Later releases can sleep for any time inside the VM, which then does the sums.
    row<&observe::ThreadImpl_getThreadInfo>(
        "getThreadInfo1", "([JI[Ljava/lang/management/ThreadInfo;)V", until(18), kWrapped)
        .exported_as("Java_sun_management_ThreadImpl_getThreadInfo1"),
    // Early updates of JDK 8 take no depth.
    row<&observe::ThreadImpl_dumpThreads>(
        "dumpThreads0", "([JZZI)[Ljava/lang/management/ThreadInfo;", until(18), kWrapped)
        .exported_as("Java_sun_management_ThreadImpl_dumpThreads0")
        .if_present(),
    row<&observe::ThreadImpl_resetContentionTimes>("resetContentionTimes0", "(J)V", until(18),
                                                   kWrapped)
        .exported_as("Java_sun_management_ThreadImpl_resetContentionTimes0"),
};

}  // namespace

constexpr Table kThreadImplTable{"sun/management/ThreadImpl", kAllReleases, Coverage::kExported,
                                 kRows};

}  // namespace hotprims::native
