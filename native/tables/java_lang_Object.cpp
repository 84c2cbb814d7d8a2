#include "native/tables/tables.hpp"
#include "prims/thread/jvm.hpp"

namespace hotprims::native {
namespace {

using prims::JVM_MonitorWait;

constexpr std::array kRows{
    row<&JVM_MonitorWait>("wait", "(J)V", until(18), Role::kWrapped).exported_as("JVM_MonitorWait"),
    row<&JVM_MonitorWait>("wait0", "(J)V", since(19), Role::kWrapped)
        .exported_as("JVM_MonitorWait"),
};

}  // namespace

// From JDK 17 on the VM binds Object's natives itself, and the class has no registerNatives().
constexpr Table kObjectTable{"java/lang/Object", kAllReleases, Coverage::kExported, kRows};

}  // namespace hotprims::native
