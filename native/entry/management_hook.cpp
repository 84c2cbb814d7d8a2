#include "native/entry/management_hook.hpp"

#include <atomic>
#include <optional>
#include <string_view>

#include "native/registry/registry.hpp"
#include "native/tables/tables.hpp"
#include "prims/base/log.hpp"
#include "prims/thread/management.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::native {
namespace {

// The JDK looks this up just before its first call.
constexpr std::string_view kTurnsMonitoringOn =
    "Java_sun_management_ThreadImpl_setThreadContentionMonitoringEnabled0";

constinit std::optional<vm::Host> the_host;
void* (*stock_find_library_entry)(void*, const char*) = nullptr;
std::atomic<bool> has_bound{false};

Result<void> bind_management(const void* function_in_libmanagement) {
  void* raw = nullptr;
  if (the_host->java_vm->GetEnv(&raw, JNI_VERSION_1_8) != JNI_OK) return error("no Java thread");
  auto* const env = static_cast<JNIEnv*>(raw);
  const vm::LocalFrame frame(env);

  const auto library = BOOST_OUTCOME_TRYX(os::SharedLibrary::containing(function_in_libmanagement));
  const auto registry =
      BOOST_OUTCOME_TRYX(Registry::check(env, kManagementTables, the_host->release.number, library));
  BOOST_OUTCOME_TRYV(prims::prepare_management(env));
  return registry.bind(env);
}

void* find_library_entry(void* library, const char* name) {
  void* const function = stock_find_library_entry(library, name);
  if (function != nullptr && name == kTurnsMonitoringOn && !has_bound.exchange(true)) {
    if (const auto bound = bind_management(function); !bound) {
      log::warn(concat("waited times will omit sleeps under 1 ms: ", bound.error().message));
    }
  }
  return function;
}

}  // namespace

Result<void> bind_management_when_used(const vm::Host& host) {
  the_host = host;
  return vm::intercept(host, "JVM_FindLibraryEntry", &find_library_entry, stock_find_library_entry);
}

}  // namespace hotprims::native
