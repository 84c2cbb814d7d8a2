#pragma once

#include <jni.h>

#include <string_view>

#include "prims/base/result.hpp"
#include "prims/os/import_slot.hpp"
#include "prims/os/shared_library.hpp"
#include "prims/vm/structs.hpp"

namespace hotprims::vm {

// The VM that this process runs, however it was loaded.
Result<os::SharedLibrary> find_libjvm();

// The JDK's native library, which holds Thread.c. Loads it if the VM has not yet.
Result<os::SharedLibrary> find_libjava(const os::SharedLibrary& libjvm);

// Fails unless the process runs HotSpot on glibc. It needs no Java thread.
Result<void> check_platform();

// When we come to the VM.
enum class Moment {
  kStartUp,  // It has one Java thread, and has run none of the program.
  kLater,
};

// The running HotSpot VM.
struct Host {
  os::SharedLibrary libjvm;
  os::SharedLibrary libjava;
  Structs structs;
  int release;  // Only for what is history. Of a newer JDK we ask what it has.
  JavaVM* java_vm;

  // Works before any Java library code can run.
  static Result<Host> find(JNIEnv* env);

  // What find has found, for hooks that the VM calls later.
  static const Host& found();

  // The calling thread's, or null if it is no Java thread.
  [[nodiscard]] JNIEnv* env() const;

  // One of the VM's boolean -XX flags, however it was set.
  [[nodiscard]] Result<bool> flag(std::string_view name) const;
};

// Leads libjava's calls to one of the VM's JVM_ functions to `ours`, which passes them to `stock`.
template <typename Function>
Result<void> intercept(const Host& host, const char* name, Function* ours, Function*& stock) {
  stock = BOOST_OUTCOME_TRYX(host.libjvm.symbol<Function>(name));
  return os::redirect_calls(host.libjava, name, ours, stock);
}

}  // namespace hotprims::vm
