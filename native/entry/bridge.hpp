#pragma once

#include <jni.h>

#include <string_view>

#include "native/entry/protocol.hpp"
#include "prims/base/result.hpp"

// The library's own classes, which it defines in the boot class loader when they are first needed.
// There every class loader finds the same ones, and their frames may bind the JDK's natives.
namespace hotprims::native {

// A new hotprims.vm.Bridge, whose apply() takes a request and gives the reply.
Result<jobject> new_bridge(JNIEnv* env);

Reply ask_through_bridge(JNIEnv* env, std::string_view request);

Result<void> register_bean(JNIEnv* env);

// For a VM that cannot run Java code yet. It is then done on a short-lived thread.
Result<void> register_bean_once_started();

}  // namespace hotprims::native
