// All that libhotprims.so exports. The ways in at start-up lead to the VM's first call of
// JVM_StartThread, and the later ones to the bridge.

#include <dlfcn.h>
#include <jni.h>

#include <atomic>
#include <cstdlib>
#include <string>

#include "native/entry/attach.hpp"
#include "native/entry/bridge.hpp"
#include "native/entry/control.hpp"
#include "native/entry/namesakes.hpp"
#include "native/entry/options.hpp"
#include "prims/base/log.hpp"
#include "prims/os/environment.hpp"
#include "prims/os/import_slot.hpp"
#include "prims/vm/host.hpp"
#include "prims/vm/jni.hpp"

extern "C" {
JNIEXPORT void JVM_StartThread(JNIEnv* env, jobject thread);
JNIEXPORT jint JVM_FindSignal(const char* name);
JNIEXPORT jint Agent_OnLoad(JavaVM* vm, char* options, void* reserved);
JNIEXPORT jint Agent_OnAttach(JavaVM* vm, char* options, void* reserved);
JNIEXPORT jobject Java_hotprims_Library_newBridge(JNIEnv* env, jclass type);
JNIEXPORT void hotprims_add_options(const char* text);
}

namespace hotprims::native {
namespace {

using StartThread = void(JNIEnv*, jobject);

// The VM has a single Java thread until its first thread start is over, so these need no lock.
StartThread* vm_start_thread = nullptr;
std::string* agent_options = nullptr;

constexpr const char* kOlderCopy = "an older release of hotprims is loaded, and cannot be reached";

std::string_view added_options() {
  return agent_options != nullptr ? std::string_view(*agent_options) : "";
}

// Says so once, however many ways in have found it.
void warn_of_stock_natives(std::string_view cause) {
  static constinit std::atomic<bool> has_warned{false};
  if (!has_warned.exchange(true)) log::warn(concat("leaving the stock natives in place: ", cause));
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

void start_or_exit(JNIEnv* env) {
  const Reply reply = start(env, added_options());
  if (reply.code == Reply::Code::kRefused) {
    log::warn(reply.text);
    std::_Exit(EXIT_FAILURE);  // JVM_Halt would wait for threads that the VM has yet to start.
  }
  if (reply.code == Reply::Code::kUnbound) return warn_of_stock_natives(reply.text);
  if (reply.code == Reply::Code::kOff) log::note("off");
  if (!reply.text.empty()) log::warn(reply.text);
}

void start_thread(JNIEnv* env, jobject thread) {
  if (vm_start_thread == nullptr) {
    vm_start_thread = vms_own<StartThread>("JVM_StartThread");
    start_or_exit(env);
  }
  vm_start_thread(env, thread);
}

// Another VM may never start a thread through us, and its user would wait for a gain in vain.
bool suits_us() {
  const auto platform = vm::check_platform();
  if (platform) return true;
  const auto options =
      parse_options(concat(os::variable("HOTPRIMS_OPTIONS").value_or(""), added_options()));
  if (!options || !options.value().off) warn_of_stock_natives(platform.error().message);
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

template <auto* Own>
decltype(Own) look_up(void* (*how)(const char*, void*), const char* name) {
  return reinterpret_cast<decltype(Own)>(how(name, reinterpret_cast<void*>(Own)));
}

}  // namespace
}  // namespace hotprims::native

using namespace hotprims::native;  // NOLINT(google-build-using-namespace): for the exports alone

extern "C" {

// Preloaded, or loaded by hotprims-java, we come before libjvm in libjava's search for this name.
void JVM_StartThread(JNIEnv* env, jobject thread) { start_thread(env, thread); }

// The JDK's libraries call this as they start on any VM, OpenJ9 included.
jint JVM_FindSignal(const char* name) {
  if (vm_start_thread == nullptr) suits_us();
  return vms_own<jint(const char*)>("JVM_FindSignal")(name);
}

// The VM calls this only before its first thread start, and the next only after.
jint Agent_OnLoad(JavaVM* vm, char* options, void* reserved) {
  if (vm_start_thread != nullptr) {
    auto* const meant = look_up<&Agent_OnLoad>(&take_back_call, "Agent_OnLoad");
    return meant != nullptr ? meant(vm, options, reserved) : JNI_ERR;
  }
  if (const auto entered = enter_as_agent(options != nullptr ? options : ""); !entered) {
    warn_of_stock_natives(entered.error().message);
  }
  return JNI_OK;
}

jint Agent_OnAttach(JavaVM* vm, char* options, void* reserved) {
  if (vm_start_thread == nullptr) {
    auto* const meant = look_up<&Agent_OnAttach>(&take_back_call, "Agent_OnAttach");
    if (meant != nullptr) return meant(vm, options, reserved);
  }
  auto* const first = look_up<&Agent_OnAttach>(&in_first_copy, "Agent_OnAttach");
  if (first == &Agent_OnAttach) return attach(vm, options != nullptr ? options : "");
  if (first != nullptr) return first(vm, options, reserved);
  hotprims::log::warn(kOlderCopy);
  return JNI_ERR;
}

// The jar's one native. JNI_OnLoad would be a third name that other libraries call for their own.
jobject Java_hotprims_Library_newBridge(JNIEnv* env, jclass type) {
  auto* const first =
      look_up<&Java_hotprims_Library_newBridge>(&in_first_copy, "Java_hotprims_Library_newBridge");
  if (first != nullptr && first != &Java_hotprims_Library_newBridge) return first(env, type);
  const auto bridge = first != nullptr ? new_bridge(env) : hotprims::error(kOlderCopy);
  if (bridge) return bridge.value();
  hotprims::vm::throw_if_failed(env, hotprims::vm::JavaError{"java/lang/IllegalStateException",
                                                             bridge.error().message.c_str()});
  return nullptr;
}

void hotprims_add_options(const char* text) {
  if (agent_options == nullptr) agent_options = new std::string;
  *agent_options += hotprims::concat(",", text);
}

// A program built with AddressSanitizer refuses to start if any other library is preloaded, in case
// that library replaces malloc. We replace nothing in libc, and children inherit LD_PRELOAD.
#ifndef __SANITIZE_ADDRESS__
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): ASan's name
JNIEXPORT const char* __asan_default_options() { return "verify_asan_link_order=0"; }
#endif

}  // extern "C"
