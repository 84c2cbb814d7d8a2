#pragma once

#include <jni.h>

#include <string_view>

#include "prims/base/result.hpp"
#include "prims/os/import_slot.hpp"
#include "prims/os/shared_library.hpp"
#include "prims/vm/release.hpp"
#include "prims/vm/structs.hpp"

namespace hotprims::vm {

// The VM that this process runs, however it was loaded.
Result<os::SharedLibrary> find_libjvm();

// The JDK's native library, which holds Thread.c. Loads it if the VM has not yet.
Result<os::SharedLibrary> find_libjava(const os::SharedLibrary& libjvm);

// The running HotSpot VM.
struct Host {
  os::SharedLibrary libjvm;
  os::SharedLibrary libjava;
  Structs structs;
  Release release;
  JavaVM* java_vm;

  // Works before any Java library code can run.
  static Result<Host> find(JNIEnv* env);

  // What find has found, for hooks that the VM calls later.
  static const Host& found();

  // Whether one of the VM's options, from whatever source, starts with `prefix`.
  [[nodiscard]] Result<bool> has_argument(std::string_view prefix) const;

  // Whether the VM writes a class-data archive or a class list for one, now or later.
  [[nodiscard]] Result<bool> may_dump_archive() const;
};

// Leads libjava's calls to one of the VM's JVM_ functions to `ours`, which passes them to `stock`.
template <typename Function>
Result<void> intercept(const Host& host, const char* name, Function* ours, Function*& stock) {
  stock = BOOST_OUTCOME_TRYX(host.libjvm.symbol<Function>(name));
  return os::redirect_calls(host.libjava, name, ours, stock);
}

}  // namespace hotprims::vm
