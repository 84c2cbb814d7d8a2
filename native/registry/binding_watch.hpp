#pragma once

#include <jvmti.h>

#include <map>
#include <mutex>

// What each native method is bound to, by the VM's own account. This is for tools and tests:
// libhotprims.so itself must hold no JVMTI environment.
namespace hotprims::native {
namespace detail {

struct Bindings {
  std::mutex lock;
  std::map<jmethodID, void*> functions;
};

inline Bindings& bindings() {
  static auto* const all = new Bindings;  // The VM's threads outlive static destructors.
  return *all;
}

}  // namespace detail

// Call it from Agent_OnLoad. Returns the environment that watches, or null if the VM refuses.
inline jvmtiEnv* watch_bindings(JavaVM* vm) {
  void* raw = nullptr;
  if (vm->GetEnv(&raw, JVMTI_VERSION_1_2) != JNI_OK) return nullptr;
  auto* const jvmti = static_cast<jvmtiEnv*>(raw);

  jvmtiCapabilities capabilities{};
  capabilities.can_generate_native_method_bind_events = 1;
  jvmtiEventCallbacks callbacks{};
  callbacks.NativeMethodBind = [](jvmtiEnv*, JNIEnv*, jthread, jmethodID method, void* function,
                                  void**) {
    const std::scoped_lock locked(detail::bindings().lock);
    detail::bindings().functions[method] = function;
  };
  const bool is_watching =
      jvmti->AddCapabilities(&capabilities) == JVMTI_ERROR_NONE &&
      jvmti->SetEventCallbacks(&callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
      jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_NATIVE_METHOD_BIND, nullptr) ==
          JVMTI_ERROR_NONE;
  return is_watching ? jvmti : nullptr;
}

// Null if the method has not been bound.
inline void* bound_function(jmethodID method) {
  const std::scoped_lock locked(detail::bindings().lock);
  return detail::bindings().functions[method];
}

}  // namespace hotprims::native
