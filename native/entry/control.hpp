#pragma once

#include <jni.h>

#include <string_view>

#include "native/entry/protocol.hpp"

// The one path that all ways in share, and all later requests. Any thread may call these.
namespace hotprims::native {

// At the VM's first thread start: before any application code, and under the JDK's own frames.
Reply start(JNIEnv* env, std::string_view agent_options);

// With an `env`, call it from under frames of the boot class loader. Without, it opens no file.
Reply answer(JNIEnv* env, std::string_view request);

}  // namespace hotprims::native
