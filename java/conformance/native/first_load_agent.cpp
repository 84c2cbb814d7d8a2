// An agent that edits java.lang.Thread as the VM first loads it, and never again: threads that are
// given no name are then called Edited-N.

#include <jvmti.h>

#include <algorithm>
#include <span>
#include <string_view>

namespace {

void edit(jvmtiEnv* jvmti, JNIEnv* /*env*/, jclass redefined, jobject /*loader*/, const char* name,
          jobject /*domain*/, jint size, const unsigned char* bytes, jint* new_size,
          unsigned char** new_bytes) {
  if (redefined != nullptr || name == nullptr || name != std::string_view("java/lang/Thread")) {
    return;
  }
  jvmti->Allocate(size, new_bytes);
  *new_size = size;
  const std::span copy(*new_bytes, std::copy_n(bytes, size, *new_bytes));
  const auto constant = std::ranges::search(copy, std::string_view("\7Thread-"));
  std::ranges::copy(std::string_view("\7Edited-"), constant.begin());
}

}  // namespace

extern "C" JNIEXPORT jint Agent_OnLoad(JavaVM* vm, char* /*options*/, void* /*reserved*/) {
  void* raw = nullptr;
  vm->GetEnv(&raw, JVMTI_VERSION_1_2);
  auto* const jvmti = static_cast<jvmtiEnv*>(raw);

  jvmtiCapabilities capabilities{};
  capabilities.can_generate_all_class_hook_events = 1;
  jvmti->AddCapabilities(&capabilities);
  // From JDK 9 on it takes can_generate_early_class_hook_events too, which JDK 8's header lacks.
  jvmti->GetPotentialCapabilities(&capabilities);
  jvmtiCapabilities early{};
  constexpr int kEarlyHooksBit = 42;
  const auto byte_of = [](jvmtiCapabilities& all) -> unsigned char& {
    return reinterpret_cast<unsigned char*>(&all)[kEarlyHooksBit / 8];
  };
  byte_of(early) = byte_of(capabilities) & (1U << (kEarlyHooksBit % 8));
  jvmti->AddCapabilities(&early);

  jvmtiEventCallbacks callbacks{};
  callbacks.ClassFileLoadHook = &edit;
  jvmti->SetEventCallbacks(&callbacks, sizeof callbacks);
  return jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
}
