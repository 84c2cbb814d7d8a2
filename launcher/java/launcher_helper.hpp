#pragma once

#include <jni.h>

#include <string>

#include "launcher/java/dialect.hpp"
#include "launcher/java/plan.hpp"
#include "prims/os/shared_library.hpp"
#include "prims/vm/java_error.hpp"

namespace hotprims::launcher {

// The Java half of the JDK's launcher, sun.launcher.LauncherHelper. Going through it gives the
// JDK's own rules and messages. Each failure leaves an exception pending.
class LauncherHelper {
 public:
  // A main method, ready to be called.
  struct Main {
    jclass type = nullptr;
    jobjectArray arguments = nullptr;
    jobject receiver = nullptr;  // null for a static one
    jmethodID method = nullptr;
  };

  LauncherHelper(JNIEnv* env, const os::SharedLibrary& libjvm, Dialect dialect);

  // If there is no such class or no main in it, the JDK prints why and exits.
  vm::JavaResult<Main> load_main(const LaunchPlan& plan);

  // Initialises the class, and makes an instance of it if main needs one.
  vm::JavaResult<void> prepare(Main& main);

  vm::JavaResult<void> call(const Main& main);

  // Calls a static void method of a class of the JDK, or of LauncherHelper itself.
  template <typename... Values>
  vm::JavaResult<void> call_in(const char* owner, const char* name, const char* descriptor,
                               Values... values) {
    jclass type = BOOST_OUTCOME_TRYX(boot_class(owner));
    jmethodID method = BOOST_OUTCOME_TRYX(checked(env_->GetStaticMethodID(type, name, descriptor)));
    env_->CallStaticVoidMethod(type, method, values...);
    return checked();
  }
  template <typename... Values>
  vm::JavaResult<void> call(const char* name, const char* descriptor, Values... values) {
    return call_in(kClassName, name, descriptor, values...);
  }

  // Decodes bytes from the command line as the JDK does, by the locale.
  vm::JavaResult<jobject> string(const std::string& text);

 private:
  static constexpr const char* kClassName = "sun/launcher/LauncherHelper";

  struct MainKind {
    bool is_static = true;
    bool takes_arguments = true;
  };

  // Passes `value` on unless the JNI call that gave it has thrown.
  template <typename T>
  vm::JavaResult<T> checked(T value) {
    BOOST_OUTCOME_TRYV(checked());
    return value;
  }
  vm::JavaResult<void> checked();

  vm::JavaResult<jclass> boot_class(const char* name);
  vm::JavaResult<jobjectArray> strings(const Arguments& texts);
  vm::JavaResult<MainKind> kind_of_main(jclass main_class);
  vm::JavaResult<MainKind> first_main_of(jclass type);
  jmethodID find_main(jclass type, MainKind kind);

  JNIEnv* env_;
  Dialect dialect_;
  jclass (*find_boot_class_)(JNIEnv*, const char*) = nullptr;
  jclass helper_ = nullptr;
  jmethodID decode_ = nullptr;
};

}  // namespace hotprims::launcher
