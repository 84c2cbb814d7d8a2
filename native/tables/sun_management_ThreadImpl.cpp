#include "native/tables/tables.hpp"
#include "prims/thread/management.hpp"

namespace hotprims::native {
namespace {

using enum Role;

constexpr std::array kRows{
    row<&prims::ThreadImpl_getThreadInfo>(
        "getThreadInfo1", "([JI[Ljava/lang/management/ThreadInfo;)V", kAllReleases, kWrapped)
        .exported_as("Java_sun_management_ThreadImpl_getThreadInfo1"),
    // Early updates of JDK 8 take no depth.
    row<&prims::ThreadImpl_dumpThreads>(
        "dumpThreads0", "([JZZI)[Ljava/lang/management/ThreadInfo;", kAllReleases, kWrapped)
        .exported_as("Java_sun_management_ThreadImpl_dumpThreads0")
        .if_present(),
    row<&prims::ThreadImpl_resetContentionTimes>("resetContentionTimes0", "(J)V", kAllReleases,
                                                 kWrapped)
        .exported_as("Java_sun_management_ThreadImpl_resetContentionTimes0"),
};

}  // namespace

// Later releases sleep only inside the VM, which keeps the time itself.
constexpr Table kThreadImplTable{"sun/management/ThreadImpl", until(18), Coverage::kExported, kRows};

}  // namespace hotprims::native
