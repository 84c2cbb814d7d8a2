#include "native/entry/late_tables.hpp"

#include <mutex>
#include <string_view>

#include "native/registry/registry.hpp"
#include "native/tables/tables.hpp"
#include "prims/base/log.hpp"
#include "prims/observe/flight_recorder.hpp"
#include "prims/observe/management.hpp"
#include "prims/observe/watch.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::native {
namespace {

Result<void> bind_late(JNIEnv* env, std::span<const Table* const> tables,
                       const os::SharedLibrary& exporter, Result<void> (*prepare)(JNIEnv*)) {
  const vm::LocalFrame frame(env);
  const auto registry =
      BOOST_OUTCOME_TRYX(Registry::check(env, tables, vm::Host::found().release, exporter));
  BOOST_OUTCOME_TRYV(prepare(env));
  return registry.bind(env);
}

// If we cannot follow a tool's settings, it is safe to take it that the tool times every wait.
void assume_all_watched(const Error& cause) {
  log::note(concat("keeping all waits inside the VM from now on: ", cause.message));
  observe::set_waits_summed(true);  // From JDK 21 on, only this keeps a sleep inside.
  observe::set_waits_recorded(policy::Kind::kSleep, 0ns);
  observe::set_waits_recorded(policy::Kind::kPark, 0ns);
  observe::set_waits_recorded(policy::Kind::kObjectWait, 0ns);
}

void bind_flight_recorder(JNIEnv* env) {
  const auto bound =
      bind_late(env, kJfrTables, vm::Host::found().libjvm, &observe::prepare_flight_recorder);
  if (!bound) return assume_all_watched(bound.error());
  observe::follow_flight_recorder(env);
}

Result<void> bind_management(const void* function_in_libmanagement) {
  JNIEnv* const env = vm::Host::found().env();
  if (env == nullptr) return error("no Java thread");
  const auto library = BOOST_OUTCOME_TRYX(os::SharedLibrary::containing(function_in_libmanagement));
  return bind_late(env, kManagementTables, library, &observe::prepare_management);
}

// A program that has used ThreadMXBean may have linked its natives, and turned monitoring on.
void catch_up_with_management(JNIEnv* env, const os::SharedLibrary& library) {
  if (!library.path().ends_with("/libmanagement.so")) return;
  const auto is_on = library.symbol<jboolean(JNIEnv*, jobject)>(
      "Java_sun_management_VMManagementImpl_isThreadContentionMonitoringEnabled");
  if (!is_on) return;
  const auto bound = bind_management(reinterpret_cast<void*>(is_on.value()));
  if (!bound) return assume_all_watched(bound.error());
  if (is_on.value()(env, nullptr) == JNI_TRUE) observe::set_waits_summed(true);
}

Result<void> catch_up_with_flight_recorder(JNIEnv* env, const vm::Host& host) {
  auto* const all_threads =
      BOOST_OUTCOME_TRYX(host.libjvm.symbol<jobjectArray(JNIEnv*, jclass)>("JVM_GetAllThreads"));
  jobjectArray threads = all_threads(env, nullptr);
  if (env->ExceptionCheck() == JNI_TRUE) {
    env->ExceptionClear();
    return error("the VM would not list its threads");
  }
  for (jsize i = 0, count = env->GetArrayLength(threads); i < count; ++i) {
    const vm::LocalFrame frame(env);
    observe::notice_flight_recorder(env, env->GetObjectArrayElement(threads, i));
  }
  return success();
}

void bind_imports(const os::SharedLibrary& library) {
  static constinit std::mutex lock;  // One thread might protect a page that another is to write.
  for (const ImportTable* table : kImportTables) {
    if (!table->is_for(library)) continue;
    const std::scoped_lock locked(lock);
    if (const auto bound = table->bind(library); !bound) log::note(bound.error().message);
  }
}

void* (*stock_find_library_entry)(void*, const char*) = nullptr;

// The JDK looks JNI_OnLoad up in each library that it has loaded, before any of that has run. It
// looks a native up just before its first call, and binds it to what we return.
void* find_library_entry(void* library, const char* name) {
  constexpr std::string_view kTurnsMonitoringOn =
      "Java_sun_management_ThreadImpl_setThreadContentionMonitoringEnabled0";
  if (name == std::string_view("JNI_OnLoad")) bind_imports(os::SharedLibrary::of(library));
  void* const function = stock_find_library_entry(library, name);
  if (function == nullptr || name != kTurnsMonitoringOn) return function;

  const auto bound = bind_management(function);
  if (bound) return reinterpret_cast<void*>(&observe::ThreadImpl_setContentionMonitoring);
  assume_all_watched(bound.error());
  return function;
}

}  // namespace

Result<void> bind_late_tables_when_used(const vm::Host& host) {
  observe::when_flight_recorder_starts(&bind_flight_recorder);
  return vm::intercept(host, "JVM_FindLibraryEntry", &find_library_entry, stock_find_library_entry);
}

void bind_late_tables_in_use(JNIEnv* env, const vm::Host& host) {
  os::SharedLibrary::for_each([env](const os::SharedLibrary& library) {
    bind_imports(library);
    catch_up_with_management(env, library);
  });
  if (const auto done = catch_up_with_flight_recorder(env, host); !done) {
    assume_all_watched(done.error());
  }
}

}  // namespace hotprims::native
