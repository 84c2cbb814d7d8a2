#include "native/tables/tables.hpp"
#include "prims/jvm/jvm.hpp"

namespace hotprims::native {
namespace {

using prims::Object_wait;
using enum Role;

// From JDK 19 on, wait(long) is a Java method.
constexpr std::array kRows{
    row<&Object_wait>("wait", "(J)V", kWrapped, until(18)).exported_as("JVM_MonitorWait"),
    row<&Object_wait>("wait0", "(J)V", kWrapped, since(19)).exported_as("JVM_MonitorWait").needed(),
};

}  // namespace

// From JDK 17 on the VM binds Object's natives itself, and the class has no registerNatives().
constexpr Table kObjectTable{"java/lang/Object", kAllReleases, Source::kExported, kRows};

}  // namespace hotprims::native
