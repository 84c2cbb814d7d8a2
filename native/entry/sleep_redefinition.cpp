// The library's one use of JVMTI. JDK 8 to 17 have no virtual threads for it to slow down.

#include <jvmti.h>

#include <algorithm>
#include <atomic>

#include "native/entry/sleep_rewrite.hpp"
#include "prims/base/log.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::native {
namespace {

constinit std::atomic<bool> has_edited{false};

// The new code is as long as the old, and no other method of the class has that rounding. So the
// class file needs no parsing.
void edit(jvmtiEnv* jvmti, JNIEnv* /*env*/, jclass /*redefined*/, jobject loader, const char* name,
          jobject /*domain*/, jint size, const unsigned char* bytes, jint* new_size,
          unsigned char** new_bytes) {
  if (loader != nullptr || name == nullptr || name != std::string_view("java/lang/Thread")) return;
  const vm::Bytecodes file(bytes, static_cast<std::size_t>(size));
  const auto rewrite = plan_sleep_rewrite(file);
  if (!rewrite || jvmti->Allocate(size, new_bytes) != JVMTI_ERROR_NONE) return;
  std::ranges::copy(file, *new_bytes);
  std::ranges::copy(rewrite.value().replacement,
                    *new_bytes + (rewrite.value().rounding.data() - bytes));
  *new_size = size;
  prims::note_stock_rounding(rewrite.value().kind);
  has_edited = true;
}

jvmtiError retransform(jvmtiEnv* jvmti, jclass type) {
  jvmtiCapabilities capabilities{};
  capabilities.can_retransform_classes = 1;
  jvmtiEventCallbacks callbacks{};
  callbacks.ClassFileLoadHook = &edit;

  jvmtiError status = jvmti->AddCapabilities(&capabilities);
  if (status == JVMTI_ERROR_NONE) status = jvmti->SetEventCallbacks(&callbacks, sizeof callbacks);
  if (status == JVMTI_ERROR_NONE) {
    status =
        jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
  }
  return status == JVMTI_ERROR_NONE ? jvmti->RetransformClasses(1, &type) : status;
}

}  // namespace

Result<void> redefine_sleep(JNIEnv* env, const vm::Host& host) {
  const vm::LocalFrame frame(env);
  jclass thread = BOOST_OUTCOME_TRYX(vm::find_class(env, "java/lang/Thread"));
  void* environment = nullptr;
  if (host.java_vm->GetEnv(&environment, JVMTI_VERSION_1_2) != JNI_OK) {
    return error("this VM has no JVMTI");
  }
  auto* const jvmti = static_cast<jvmtiEnv*>(environment);
  const jvmtiError status = retransform(jvmti, thread);
  jvmti->DisposeEnvironment();
  if (status != JVMTI_ERROR_NONE) {
    return error("its redefinition failed with JVMTI's error ", static_cast<int>(status));
  }
  if (!has_edited) return error("its code is not the JDK's");
  log::note("redefined java/lang/Thread.sleep(JI)V to keep its nanoseconds");
  return success();
}

}  // namespace hotprims::native
