// An agent whose two entry points call each other, as many do. A call between exported functions
// goes through the dynamic linker, which prefers a preloaded library's function of that name.

#include <jvmti.h>

#include <cstdio>
#include <string_view>

namespace {

bool is_to_call(const char* options) {
  return options != nullptr && options == std::string_view("call");
}

jint say(const char* line) {
  std::puts(line);
  return std::fflush(stdout);
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion,readability-non-const-parameter): once, and as jvmti.h declares
// them
JNIEXPORT jint Agent_OnLoad(JavaVM* vm, char* options, void* reserved) {
  return is_to_call(options) ? Agent_OnAttach(vm, nullptr, reserved) : say("its own Agent_OnLoad");
}

JNIEXPORT jint Agent_OnAttach(JavaVM* vm, char* options, void* reserved) {
  return is_to_call(options) ? Agent_OnLoad(vm, nullptr, reserved) : say("its own Agent_OnAttach");
}
// NOLINTEND(misc-no-recursion,readability-non-const-parameter)
