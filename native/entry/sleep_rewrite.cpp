#include "native/entry/sleep_rewrite.hpp"

#include <jvmti.h>

#include <atomic>
#include <memory>

#include "native/classfile/exact_sleep.hpp"
#include "native/entry/thread_class.hpp"
#include "prims/base/log.hpp"
#include "prims/jvm/jvm.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::native {
namespace {

using Jvmti = std::unique_ptr<jvmtiEnv, decltype([](jvmtiEnv* env) { env->DisposeEnvironment(); })>;

// Null until the VM is live.
Jvmti connect() {
  void* raw = nullptr;
  if (vm::Host::found().java_vm->GetEnv(&raw, JVMTI_VERSION_1_2) != JNI_OK) return nullptr;
  Jvmti jvmti(static_cast<jvmtiEnv*>(raw));
  jvmtiPhase phase{};
  jvmti->GetPhase(&phase);
  return phase == JVMTI_PHASE_LIVE ? std::move(jvmti) : nullptr;
}

// A redefinition becomes the base of later retransformations. A change made in a hook would be
// undone by the next agent's.
Result<void> rewrite_sleep(JNIEnv* env, jvmtiEnv& jvmti) {
  jvmtiCapabilities capabilities{};
  capabilities.can_redefine_classes = 1;
  BOOST_OUTCOME_TRYV(check_jvmti(jvmti.AddCapabilities(&capabilities), "AddCapabilities"));

  const vm::LocalFrame frame(env);
  jclass thread = BOOST_OUTCOME_TRYX(vm::find_class(env, "java/lang/Thread"));
  const auto stock = BOOST_OUTCOME_TRYX(read_thread_class(vm::Host::found(), jvmti, thread));
  const auto exact = BOOST_OUTCOME_TRYX(classfile::make_sleep_exact(stock, prims::kSleepNanosTag));
  const jvmtiClassDefinition definition{thread, static_cast<jint>(exact.size()), exact.data()};
  BOOST_OUTCOME_TRYV(check_jvmti(jvmti.RedefineClasses(1, &definition), "RedefineClasses"));
  log::note("rewrote java/lang/Thread.sleep(JI)V to keep its nanoseconds");
  return success();
}

using FindLoadedClass = jclass(JNIEnv*, jobject, jstring);

FindLoadedClass* stock_find_loaded_class = nullptr;
std::atomic<bool> has_rewritten{false};

jclass find_loaded_class(JNIEnv* env, jobject loader, jstring name) {
  if (!has_rewritten.load(std::memory_order_relaxed)) {
    const Jvmti jvmti = connect();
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
