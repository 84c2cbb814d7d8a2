// All that libhotprims.so exports. Every way in leads to the VM's first call of JVM_StartThread.

#include <dlfcn.h>
#include <jni.h>

#include <cstdlib>
#include <string>

#include "native/entry/bind.hpp"
#include "native/entry/options.hpp"
#include "prims/base/log.hpp"
#include "prims/os/environment.hpp"
#include "prims/os/import_slot.hpp"
#include "prims/vm/host.hpp"

extern "C" {
JNIEXPORT void JVM_StartThread(JNIEnv* env, jobject thread);
JNIEXPORT jint JVM_FindSignal(const char* name);
JNIEXPORT void hotprims_add_options(const char* text);
}

namespace hotprims::native {
namespace {

using StartThread = void(JNIEnv*, jobject);

// The VM has a single Java thread until its first thread start is over, so these need no lock.
StartThread* vm_start_thread = nullptr;
std::string* agent_options = nullptr;

std::string option_text() {
  std::string text(os::variable("HOTPRIMS_OPTIONS").value_or(""));
  if (agent_options != nullptr) text += *agent_options;
  return text;
}

// By name first: a program that embeds the VM may have loaded it privately.
template <typename Function>
Function* vms_own(const char* name) {
  if (const auto libjvm = vm::find_libjvm()) {
    if (const auto found = libjvm.value().symbol<Function>(name)) return found.value();
  }
  if (void* const next = dlsym(RTLD_NEXT, name)) return reinterpret_cast<Function*>(next);
  log::warn(concat("cannot find this VM's own ", name, ". Run it without hotprims"));
  std::_Exit(EXIT_FAILURE);
}

void start_thread(JNIEnv* env, jobject thread) {
  if (vm_start_thread == nullptr) {
    vm_start_thread = vms_own<StartThread>("JVM_StartThread");
    start(env, option_text());
  }
  vm_start_thread(env, thread);
}

// Another VM may never start a thread through us, and its user would wait for a gain in vain.
bool suits_us() {
  const auto platform = vm::check_platform();
  if (platform) return true;
  if (const auto options = parse_options(option_text()); !options || !options.value().off) {
    warn_of_stock_natives(platform.error());
  }
  return false;
}

// An agent is loaded too late to interpose. But libjava has not yet registered its table of
// Thread's natives, so we put ourselves in the row for start0.
Result<void> enter_as_agent(const char* options) {
  hotprims_add_options(options);
  if (!suits_us()) return success();
  const auto libjvm = BOOST_OUTCOME_TRYX(vm::find_libjvm());
  const auto libjava = BOOST_OUTCOME_TRYX(vm::find_libjava(libjvm));
  const auto start0 = BOOST_OUTCOME_TRYX(
      os::ImportSlot::find(libjava, "JVM_StartThread", os::ImportSlot::Use::kData));

  // If the row leads to hotprims already, perhaps to another copy, that one does the binding.
  if (const auto owner = os::SharedLibrary::containing(start0.original())) {
    if (const auto add = owner.value().symbol<void(const char*)>("hotprims_add_options")) {
      if (add.value() != &hotprims_add_options) add.value()(options);
      return success();
    }
  }
  return start0.point_at(reinterpret_cast<void*>(&start_thread));
}

}  // namespace
}  // namespace hotprims::native

extern "C" {

// Preloaded, or loaded by hotprims-java, we come before libjvm in libjava's search for this name.
void JVM_StartThread(JNIEnv* env, jobject thread) { hotprims::native::start_thread(env, thread); }

// The JDK's libraries call this as they start on any VM, OpenJ9 included.
jint JVM_FindSignal(const char* name) {
  using namespace hotprims::native;  // NOLINT(google-build-using-namespace): in one function
  if (vm_start_thread == nullptr) suits_us();
  return vms_own<jint(const char*)>("JVM_FindSignal")(name);
}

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
