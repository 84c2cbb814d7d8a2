// Usage: java thread|none [AGENT [OPTIONS]]
// Loads the mock's libraries as a JDK does. The exit status is what its VM has answered.

#include <dlfcn.h>

extern "C" int puts(const char* line);

namespace {

template <typename Function>
Function* load(const char* library, int flags, const char* name) {
  void* const handle = dlopen(library, flags);
  if (handle == nullptr) puts(dlerror());
  return reinterpret_cast<Function*>(dlsym(handle, name));
}

}  // namespace

int main(int argc, char** argv) {
  load<void>("./libjvm.so", RTLD_NOW | RTLD_GLOBAL, "JVM_StartThread");
  if (argc > 2 && load<int(void*, char*, void*)>(argv[2], RTLD_LAZY, "Agent_OnLoad")(
                      nullptr, argv[3], nullptr) != 0) {
    return 1;
  }
  return load<int(bool)>("./libjava.so", RTLD_LAZY, "start_up")(argv[1][0] == 't');
}
