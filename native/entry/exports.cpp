// All that libhotprims.so exports. Every way in leads to the VM's first call of JVM_StartThread.

#include <dlfcn.h>
#include <jni.h>

#include <cstdlib>
#include <string>
#include <utility>

#include "native/entry/bind.hpp"
#include "prims/base/log.hpp"
#include "prims/os/environment.hpp"
#include "prims/os/import_slot.hpp"
#include "prims/vm/host.hpp"

extern "C" {
JNIEXPORT void JVM_StartThread(JNIEnv* env, jobject thread);
JNIEXPORT void hotprims_add_options(const char* text);
}

namespace hotprims::native {
namespace {

using StartThread = void(JNIEnv*, jobject);

// The VM has a single Java thread until its first thread start is over, so these need no lock.
StartThread* vm_start_thread = nullptr;
std::string* agent_options = nullptr;

std::string take_options() {
  std::string text(os::variable("HOTPRIMS_OPTIONS").value_or(""));
  if (agent_options != nullptr) text += *agent_options;
  delete std::exchange(agent_options, nullptr);
  return text;
}

// By name first: a program that embeds the VM may have loaded it privately.
StartThread* find_vm_start_thread() {
  if (const auto libjvm = vm::find_libjvm()) {
    if (const auto found = libjvm.value().symbol<StartThread>("JVM_StartThread")) {
      return found.value();
    }
  }
  return reinterpret_cast<StartThread*>(dlsym(RTLD_NEXT, "JVM_StartThread"));
}

void start_thread(JNIEnv* env, jobject thread) {
  if (vm_start_thread == nullptr) {
    vm_start_thread = find_vm_start_thread();
    if (vm_start_thread == nullptr) {
      log::warn("cannot find this VM's own JVM_StartThread. Run it without hotprims");
      std::_Exit(EXIT_FAILURE);
    }
    start(env, take_options());
  }
  vm_start_thread(env, thread);
}

// An agent is loaded too late to interpose. But libjava has not yet registered its table of
// Thread's natives, so we put ourselves in the row for start0.
Result<void> enter_as_agent(const char* options) {
  const auto libjvm = BOOST_OUTCOME_TRYX(vm::find_libjvm());
  const auto libjava = BOOST_OUTCOME_TRYX(vm::find_libjava(libjvm));
  const auto start0 = BOOST_OUTCOME_TRYX(
      os::ImportSlot::find(libjava, "JVM_StartThread", os::ImportSlot::Use::kData));

  // If the row leads to hotprims already, perhaps to another copy, that one does the binding.
  if (const auto owner = os::SharedLibrary::containing(start0.original())) {
    if (const auto add = owner.value().symbol<void(const char*)>("hotprims_add_options")) {
      add.value()(options);
      return success();
    }
  }
  hotprims_add_options(options);
  return start0.point_at(reinterpret_cast<void*>(&start_thread));
}

}  // namespace
}  // namespace hotprims::native

extern "C" {

// Preloaded, or loaded by hotprims-java, we come before libjvm in libjava's search for this name.
void JVM_StartThread(JNIEnv* env, jobject thread) { hotprims::native::start_thread(env, thread); }

// NOLINTNEXTLINE(readability-non-const-parameter): jvmti.h declares it so
JNIEXPORT jint Agent_OnLoad(JavaVM* /*vm*/, char* options, void* /*reserved*/) {
  if (const auto entered = hotprims::native::enter_as_agent(options != nullptr ? options : "");
      !entered) {
    hotprims::native::warn_of_stock_natives(entered.error());
  }
  return JNI_OK;
}

void hotprims_add_options(const char* text) {
  using hotprims::native::agent_options;
  if (agent_options == nullptr) agent_options = new std::string;
  *agent_options += hotprims::concat(",", text);
}

// A program built with AddressSanitizer refuses to start if any other library is preloaded, in case
// that library replaces malloc. We replace nothing in libc, and children inherit LD_PRELOAD.
#ifndef __SANITIZE_ADDRESS__
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
JNIEXPORT const char* __asan_default_options() { return "verify_asan_link_order=0"; }
#endif

}  // extern "C"
