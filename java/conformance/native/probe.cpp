// What the conformance suite cannot do from Java: the natives of hotprims.conformance.Probe, and an
// agent. It loads into stock VMs too, and shares no state with libhotprims.so.

#include <dlfcn.h>
#include <jvmti.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string>
#include <thread>
#include <utility>

#include "hotprims/register_natives.hpp"
#include "native/registry/binding_watch.hpp"
#include "native/registry/vm_rows.hpp"
#include "prims/os/import_slot.hpp"
#include "prims/os/timer_slack.hpp"
#include "prims/vm/host.hpp"

namespace hotprims {
namespace {

JavaVM* java_vm = nullptr;

jvmtiEnv* connect(const jvmtiCapabilities& capabilities) {
  void* raw = nullptr;
  java_vm->GetEnv(&raw, JVMTI_VERSION_1_2);
  auto* const jvmti = static_cast<jvmtiEnv*>(raw);
  jvmti->AddCapabilities(&capabilities);
  return jvmti;
}

jstring library_of(JNIEnv* env, const void* function) {
  Dl_info info{};
  return env->NewStringUTF(dladdr(function, &info) != 0 ? info.dli_fname : "");
}

jlong timer_slack(JNIEnv* /*env*/, jclass /*type*/) { return os::timer_slack().count(); }

void set_timer_slack(JNIEnv* /*env*/, jclass /*type*/, jlong nanos) {
  prctl(PR_SET_TIMERSLACK, nanos, 0L, 0L, 0L);
}

jboolean become_real_time(JNIEnv* /*env*/, jclass /*type*/) {
  const sched_param lowest{.sched_priority = 1};
  return sched_setscheduler(0, SCHED_FIFO, &lowest) == 0 ? JNI_TRUE : JNI_FALSE;
}

jint os_thread_id(JNIEnv* /*env*/, jclass /*type*/) {
  return static_cast<jint>(syscall(SYS_gettid));
}

// Asks by a signal, as a profiler would. Without SA_RESTART, so blocking calls fail with EINTR.
jlong timer_slack_of(JNIEnv* /*env*/, jclass /*type*/, jint thread) {
  static std::atomic<jlong> answer;
  struct sigaction ask{};
  ask.sa_handler = [](int /*signal*/) { answer = os::timer_slack().count(); };
  sigaction(SIGPROF, &ask, nullptr);
  answer = -1;
  if (syscall(SYS_tgkill, getpid(), thread, SIGPROF) != 0) return -1;
  while (answer < 0) std::this_thread::sleep_for(20us);
  return answer;
}

void run_on_attached_thread(JNIEnv* env, jclass /*type*/, jobject runnable) {
  jobject task = env->NewGlobalRef(runnable);
  jmethodID run = env->GetMethodID(env->GetObjectClass(task), "run", "()V");
  std::thread([=] {
    pthread_setname_np(pthread_self(), "embedder's");
    void* attached = nullptr;
    java_vm->AttachCurrentThread(&attached, nullptr);
    static_cast<JNIEnv*>(attached)->CallVoidMethod(task, run);
    java_vm->DetachCurrentThread();
  }).join();
  env->DeleteGlobalRef(task);
}

void interrupt_as_debugger(JNIEnv* /*env*/, jclass /*type*/, jobject thread) {
  static jvmtiEnv* const jvmti = [] {
    jvmtiCapabilities capabilities{};
    capabilities.can_signal_thread = 1;
    return connect(capabilities);
  }();
  jvmti->InterruptThread(thread);
}

void retransform(JNIEnv* /*env*/, jclass /*type*/, jclass which) {
  jvmtiCapabilities capabilities{};
  capabilities.can_retransform_classes = 1;
  if (connect(capabilities)->RetransformClasses(1, &which) != JVMTI_ERROR_NONE) std::abort();
}

jint times_redefined(JNIEnv* env, jclass /*type*/, jclass which) {
  jfieldID count = env->GetFieldID(env->GetObjectClass(which), "classRedefinedCount", "I");
  return env->GetIntField(which, count);
}

jstring library_behind_timedwait(JNIEnv* env, jclass /*type*/) {
  const auto slot = os::ImportSlot::find(vm::find_libjvm().value(), "pthread_cond_timedwait",
                                         os::ImportSlot::Use::kCall);
  return library_of(env, slot.value().original());
}

// As async-profiler does it: get the VM's own park from registerNatives(), and bind a wrapper.
void (*vm_park)(JNIEnv*, jobject, jboolean, jlong) = nullptr;
std::atomic<jlong> parks{0};

void counting_park(JNIEnv* env, jobject unsafe, jboolean is_absolute, jlong time) {
  ++parks;
  vm_park(env, unsafe, is_absolute, time);
}

void rebind_park(JNIEnv* env, jclass /*type*/, jclass unsafe) {
  const auto rows = native::registered_rows(env, unsafe);
  for (const native::VmRow& row : rows.value()) {
    if (row.name == "park") vm_park = reinterpret_cast<decltype(vm_park)>(row.function);
  }
  const JNINativeMethod park = native_method<&counting_park>("park", "(ZJ)V").to_jni();
  env->RegisterNatives(unsafe, &park, 1);
}

jlong rebound_parks(JNIEnv* /*env*/, jclass /*type*/) { return parks; }

// Needs the agent.
jstring library_bound_to(JNIEnv* env, jclass /*type*/, jobject reflected) {
  return library_of(env, native::bound_function(env->FromReflectedMethod(reflected)));
}

// Counts the JVMTI environments that are asked for once the agent has its own.
JNIInvokeInterface_ counting_interface;
const JNIInvokeInterface_* real_interface = nullptr;
std::atomic<jint> jvmti_request_count{0};

void count_jvmti_requests() {
  real_interface = std::exchange(java_vm->functions, &counting_interface);
  counting_interface = *real_interface;
  counting_interface.GetEnv = [](JavaVM* vm, void** env, jint version) {
    if ((version & JVMTI_VERSION_INTERFACE_JVMTI) != 0) ++jvmti_request_count;
    return real_interface->GetEnv(vm, env, version);
  };
}

jint jvmti_requests(JNIEnv* /*env*/, jclass /*type*/) { return jvmti_request_count; }

void pose_as_release(std::int64_t release) {
  const auto structs = vm::Structs::of(vm::find_libjvm().value()).value();
  *structs.address_of<int>("Abstract_VM_Version", "_vm_major_version").value() =
      static_cast<int>(release);
}

// The first word of an entry is the name of its type, and none ends the table.
void hide_vm_structs() {
  static const char* const end = nullptr;
  *vm::find_libjvm().value().symbol<const void*>("gHotSpotVMStructs").value() = &end;
}

constexpr std::array kNatives{
    native_method<&timer_slack>("timerSlack", "()J"),
    native_method<&set_timer_slack>("setTimerSlack", "(J)V"),
    native_method<&become_real_time>("becomeRealTime", "()Z"),
    native_method<&os_thread_id>("osThreadId", "()I"),
    native_method<&timer_slack_of>("timerSlackOf", "(I)J"),
    native_method<&jvmti_requests>("jvmtiRequests", "()I"),
    native_method<&run_on_attached_thread>("runOnAttachedThread", "(Ljava/lang/Runnable;)V"),
    native_method<&interrupt_as_debugger>("interruptAsDebugger", "(Ljava/lang/Thread;)V"),
    native_method<&retransform>("retransform", "(Ljava/lang/Class;)V"),
    native_method<&times_redefined>("timesRedefined", "(Ljava/lang/Class;)I"),
    native_method<&library_behind_timedwait>("libraryBehindTimedwait", "()Ljava/lang/String;"),
    native_method<&rebind_park>("rebindPark", "(Ljava/lang/Class;)V"),
    native_method<&rebound_parks>("reboundParks", "()J"),
    native_method<&library_bound_to>("libraryBoundTo",
                                     "(Ljava/lang/reflect/Method;)Ljava/lang/String;"),
};

}  // namespace
}  // namespace hotprims

extern "C" {

JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  hotprims::java_vm = vm;
  void* raw = nullptr;
  vm->GetEnv(&raw, JNI_VERSION_1_8);
  auto* const env = static_cast<JNIEnv*>(raw);
  if (!hotprims::register_natives(env, "hotprims/conformance/Probe", hotprims::kNatives)) {
    return JNI_ERR;
  }
  return JNI_VERSION_1_8;
}

// With a number for its option, the agent makes the VM pose as that release. With a word, it makes
// it a VM that does not describe itself.
// NOLINTNEXTLINE(readability-non-const-parameter): jvmti.h declares it so
JNIEXPORT jint Agent_OnLoad(JavaVM* vm, char* options, void* /*reserved*/) {
  hotprims::java_vm = vm;
  if (hotprims::native::watch_bindings(vm) == nullptr) return JNI_ERR;
  hotprims::count_jvmti_requests();
  if (options == nullptr) return JNI_OK;
  if (const auto release = hotprims::parse_integer(options)) {
    hotprims::pose_as_release(*release);
  } else {
    hotprims::hide_vm_structs();
  }
  return JNI_OK;
}

}  // extern "C"
