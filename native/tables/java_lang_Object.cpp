#include "native/tables/tables.hpp"
#include "prims/jvm/jvm.hpp"

namespace hotprims::native {
namespace {

using prims::Object_wait;

constexpr std::array kRows{
    row<&Object_wait>("wait", "(J)V", until(18), Role::kWrapped).exported_as("JVM_MonitorWait"),
    row<&Object_wait>("wait0", "(J)V", since(19), Role::kWrapped).exported_as("JVM_MonitorWait"),
};

}  // namespace

// From JDK 17 on the VM binds Object's natives itself, and the class has no registerNatives().
constexpr Table kObjectTable{"java/lang/Object", kAllReleases, Coverage::kExported, kRows};

}  // namespace hotprims::native
