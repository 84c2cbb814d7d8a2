// A program that embeds the VM. Usage: embedder <main class> [VM option...]

#include <cstdio>
#include <cstdlib>

#include "tests/support/embedded_vm.hpp"

int main(int argc, char** argv) {
  const auto started = hotprims::testing::start_vm({argv + 2, argv + argc});
  if (!started) {
    std::puts(started.error().message.c_str());
    return EXIT_FAILURE;
  }
  JNIEnv* const env = started.value();
  jclass type = env->FindClass(argv[1]);
  env->CallStaticVoidMethod(type, env->GetStaticMethodID(type, "main", "([Ljava/lang/String;)V"),
                            env->NewObjectArray(0, env->FindClass("java/lang/String"), nullptr));
  const bool threw = env->ExceptionCheck() == JNI_TRUE;
  env->ExceptionDescribe();

  JavaVM* vm = nullptr;
  env->GetJavaVM(&vm);
  vm->DestroyJavaVM();
  return threw ? EXIT_FAILURE : EXIT_SUCCESS;
}
