#include "tools/tables/bound.hpp"

#include <dlfcn.h>
#include <jvmti.h>

#include <algorithm>
#include <tuple>

#include "launcher/jdk/vm.hpp"
#include "native/registry/binding_watch.hpp"
#include "native/tables/tables.hpp"
#include "prims/vm/host.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::tables {
namespace {

jvmtiEnv* jvmti = nullptr;

std::string take(char* text) {
  std::string copy = text;
  jvmti->Deallocate(reinterpret_cast<unsigned char*>(text));
  return copy;
}

// Known by an export and not by its path, since LD_PRELOAD may have brought another copy.
bool is_in_hotprims(const void* function) {
  const auto library = os::SharedLibrary::containing(function);
  return library && library.value().symbol<void>("hotprims_add_options");
}

BoundMethod inspect(jmethodID id, const native::Table& table, int release) {
  char* name = nullptr;
  char* descriptor = nullptr;
  jvmti->GetMethodName(id, &name, &descriptor, nullptr);
  BoundMethod method{take(name), take(descriptor), native::Role::kVms, ""};

  const void* const function = native::bound_function(id);
  Dl_info info{};
  if (function == nullptr || dladdr(function, &info) == 0) return method;
  method.library = info.dli_fname;
  if (!is_in_hotprims(function)) return method;
  for (const native::Row& row : table.rows) {
    if (row.method.releases.include(release) && row.method.name == method.name &&
        row.method.descriptor == method.descriptor) {
      method.role = row.role;
    }
  }
  return method;
}

Result<BoundClass> inspect(JNIEnv* env, const native::Table& table, int release) {
  jclass type = BOOST_OUTCOME_TRYX(vm::find_class(env, table.class_name));
  jint count = 0;
  jmethodID* ids = nullptr;
  if (jvmti->GetClassMethods(type, &count, &ids) != JVMTI_ERROR_NONE) {
    return error("the VM would not list the methods of ", table.class_name);
  }
  BoundClass bound{table.class_name, {}};
  for (jmethodID id : std::span(ids, static_cast<std::size_t>(count))) {
    jboolean is_native = JNI_FALSE;
    jvmti->IsMethodNative(id, &is_native);
    if (is_native == JNI_TRUE) bound.methods.push_back(inspect(id, table, release));
  }
  jvmti->Deallocate(reinterpret_cast<unsigned char*>(ids));
  std::ranges::sort(bound.methods, [](const auto& a, const auto& b) {
    return std::tie(a.role, a.name, a.descriptor) < std::tie(b.role, b.name, b.descriptor);
  });
  return bound;
}

}  // namespace

Result<BoundVm> bound_natives(const launcher::Jdk& jdk) {
  BOOST_OUTCOME_TRYV(launcher::load_libhotprims());
  const auto libjvm = BOOST_OUTCOME_TRYX(launcher::load_libjvm(jdk));
  // Without performance data the VM leaves no file behind, though we never shut it down.
  JNIEnv* const env = BOOST_OUTCOME_TRYX(
      launcher::create_vm(libjvm, {"-agentlib:hotprims_tables", "-XX:-UsePerfData"}));
  const int release = BOOST_OUTCOME_TRYX(vm::Host::find(env)).release;

  std::vector<BoundClass> classes;
  for (const native::Table* table : native::kStartUpTables) {
    if (!table->releases.include(release)) continue;
    classes.push_back(BOOST_OUTCOME_TRYX(inspect(env, *table, release)));
  }
  return BoundVm{release, std::move(classes)};
}

}  // namespace hotprims::tables

extern "C" JNIEXPORT jint Agent_OnLoad_hotprims_tables(JavaVM* vm, char* /*options*/,
                                                       void* /*reserved*/) {
  hotprims::tables::jvmti = hotprims::native::watch_bindings(vm);
  return hotprims::tables::jvmti != nullptr ? JNI_OK : JNI_ERR;
}
