#include "native/entry/sleep_rewrite.hpp"

#include <jvmti.h>

#include <atomic>
#include <memory>

#include "native/classfile/exact_sleep.hpp"
#include "prims/base/log.hpp"
#include "prims/thread/jvm.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::native {
namespace {

using Jvmti = std::unique_ptr<jvmtiEnv, decltype([](jvmtiEnv* env) { env->DisposeEnvironment(); })>;

Result<void> check(jvmtiError status, const char* call) {
  if (status == JVMTI_ERROR_NONE) return success();
  return error("JVMTI's ", call, " gave error ", static_cast<int>(status));
}

// Null until the VM is live.
Jvmti connect(JNIEnv* env) {
  JavaVM* java_vm = nullptr;
  env->GetJavaVM(&java_vm);
  void* raw = nullptr;
  if (java_vm->GetEnv(&raw, JVMTI_VERSION_1_2) != JNI_OK) return nullptr;
  Jvmti jvmti(static_cast<jvmtiEnv*>(raw));
  jvmtiPhase phase{};
  jvmti->GetPhase(&phase);
  return phase == JVMTI_PHASE_LIVE ? std::move(jvmti) : nullptr;
}

constinit thread_local classfile::Bytes* class_bytes = nullptr;

void keep_class_bytes(jvmtiEnv* /*jvmti*/, JNIEnv* /*env*/, jclass redefined, jobject /*loader*/,
                      const char* /*name*/, jobject /*domain*/, jint size,
                      const unsigned char* bytes, jint* /*new_size*/,
                      unsigned char** /*new_bytes*/) {
  if (class_bytes != nullptr && redefined != nullptr) class_bytes->assign(bytes, bytes + size);
}

// JVMTI shows a class's bytes only to a hook, during a retransformation.
Result<classfile::Bytes> read_class(jvmtiEnv& jvmti, jclass type) {
  jvmtiEventCallbacks callbacks{};
  callbacks.ClassFileLoadHook = &keep_class_bytes;
  BOOST_OUTCOME_TRYV(
      check(jvmti.SetEventCallbacks(&callbacks, sizeof callbacks), "SetEventCallbacks"));

  classfile::Bytes bytes;
  class_bytes = &bytes;
  jvmti.SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
  const jvmtiError status = jvmti.RetransformClasses(1, &type);
  jvmti.SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
  class_bytes = nullptr;
  BOOST_OUTCOME_TRYV(check(status, "RetransformClasses"));
  return bytes;
}

// A redefinition becomes the base of later retransformations. A change made in the hook would be
// undone by the next agent's.
Result<void> rewrite_sleep(JNIEnv* env, jvmtiEnv& jvmti) {
  jvmtiCapabilities capabilities{};
  capabilities.can_redefine_classes = 1;
  capabilities.can_retransform_classes = 1;
  BOOST_OUTCOME_TRYV(check(jvmti.AddCapabilities(&capabilities), "AddCapabilities"));

  const vm::LocalFrame frame(env);
  jclass thread = BOOST_OUTCOME_TRYX(vm::find_class(env, "java/lang/Thread"));
  const auto stock = BOOST_OUTCOME_TRYX(read_class(jvmti, thread));
  const auto exact = BOOST_OUTCOME_TRYX(classfile::make_sleep_exact(stock, prims::kSleepNanosTag));
  const jvmtiClassDefinition definition{thread, static_cast<jint>(exact.size()), exact.data()};
  BOOST_OUTCOME_TRYV(check(jvmti.RedefineClasses(1, &definition), "RedefineClasses"));
  log::note("rewrote java/lang/Thread.sleep(JI)V to keep its nanoseconds");
  return success();
}

using FindLoadedClass = jclass(JNIEnv*, jobject, jstring);

FindLoadedClass* stock_find_loaded_class = nullptr;
std::atomic<bool> has_rewritten{false};

jclass find_loaded_class(JNIEnv* env, jobject loader, jstring name) {
  // JDK 8's launcher has an exception check outstanding, which -Xcheck:jni would hold against us.
  if (!has_rewritten.load(std::memory_order_relaxed) && env->ExceptionCheck() == JNI_FALSE) {
    const Jvmti jvmti = connect(env);
    if (jvmti && !has_rewritten.exchange(true)) {
      warn_if_sleep_still_rounds(rewrite_sleep(env, *jvmti));
    }
  }
  return stock_find_loaded_class(env, loader, name);
}

}  // namespace

Result<void> rewrite_sleep_before_main(const vm::Host& host) {
  return vm::intercept(host, "JVM_FindLoadedClass", &find_loaded_class, stock_find_loaded_class);
}

void warn_if_sleep_still_rounds(const Result<void>& rewrite) {
  if (rewrite) return;
  log::warn(concat("Thread.sleep(long, int) still rounds: ", rewrite.error().message));
}

}  // namespace hotprims::native
