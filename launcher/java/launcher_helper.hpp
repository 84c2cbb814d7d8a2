#pragma once

#include <jni.h>

#include "launcher/java/command_line.hpp"
#include "prims/os/shared_library.hpp"
#include "prims/vm/java_error.hpp"

namespace hotprims::launcher {

// The Java half of the JDK's launcher: sun.launcher.LauncherHelper and the version banner. Going
// through it gives the JDK's own rules and messages. Each failure leaves an exception pending.
class LauncherHelper {
 public:
  struct Main {
    jclass type;
    jobjectArray arguments;
    bool is_static = true;
    bool takes_arguments = true;
  };

  LauncherHelper(JNIEnv* env, const os::SharedLibrary& libjvm);

  vm::JavaResult<void> print_version(Stream stream, bool more_follows);

  // If there is no such class or no main in it, the JDK prints why and exits.
  vm::JavaResult<Main> load_main(const LaunchPlan& plan);

  vm::JavaResult<void> call(const Main& main);

 private:
  // Passes `value` on unless the JNI call that gave it has thrown.
  template <typename T>
  vm::JavaResult<T> checked(T value);
  vm::JavaResult<void> checked();

  vm::JavaResult<jclass> boot_class(const char* name);
  vm::JavaResult<jobject> platform_string(jclass helper, const std::string& text);
  void read_kind_of_main(jclass helper, Main& main);

  JNIEnv* env_;
  jclass (*find_boot_class_)(JNIEnv*, const char*) = nullptr;
};

}  // namespace hotprims::launcher
