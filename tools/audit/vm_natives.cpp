#include "tools/audit/vm_natives.hpp"

#include <algorithm>
#include <array>

namespace hotprims::audit {
namespace {

struct VmClass {
  std::string_view name;
  std::string_view method{};  // empty for all of them
};

// Of JDK 8 to 25.
constexpr std::array kVmClasses{
    VmClass{"java/lang/Object"},
    VmClass{"java/lang/invoke/MethodHandle"},
    VmClass{"java/lang/invoke/MethodHandleNatives"},
    VmClass{"java/lang/invoke/VarHandle"},
    VmClass{"jdk/internal/foreign/abi/NativeEntryPoint"},
    VmClass{"jdk/internal/foreign/abi/ProgrammableInvoker"},
    VmClass{"jdk/internal/foreign/abi/ProgrammableUpcallHandler"},
    VmClass{"jdk/internal/foreign/abi/UpcallLinker"},
    VmClass{"jdk/internal/foreign/abi/UpcallStubs"},
    VmClass{"jdk/internal/invoke/NativeEntryPoint"},
    VmClass{"jdk/internal/misc/ScopedMemoryAccess"},
    VmClass{"jdk/internal/misc/Unsafe"},
    VmClass{"jdk/internal/perf/Perf"},
    VmClass{"jdk/internal/vm/Continuation"},
    VmClass{"jdk/internal/vm/vector/VectorSupport"},
    VmClass{"jdk/jfr/internal/JVM"},
    VmClass{"jdk/test/whitebox/WhiteBox"},
    VmClass{"jdk/vm/ci/hotspot/CompilerToVM"},
    VmClass{"jdk/vm/ci/runtime/JVMCI", "initializeRuntime"},
    VmClass{"jdk/vm/ci/services/Services", "readSystemPropertiesInfo"},
    VmClass{"sun/hotspot/WhiteBox"},
    VmClass{"sun/misc/Perf"},
    VmClass{"sun/misc/Unsafe"},
};

}  // namespace

bool is_bound_by_vm(std::string_view class_name, std::string_view method) {
  // The Graal compiler, which is part of some releases, puts its own code in place of these.
  if (class_name.starts_with("org/graalvm/compiler/")) return true;
  return std::ranges::any_of(kVmClasses, [&](const VmClass& type) {
    return type.name == class_name && (type.method.empty() || type.method == method);
  });
}

}  // namespace hotprims::audit
