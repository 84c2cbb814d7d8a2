#pragma once

#include <jni.h>

#include <string_view>

#include "prims/base/result.hpp"

namespace hotprims::native {

// The one path that all ways in share. It is called at the VM's first thread start: before any
// application code, and under the JDK's own frames.
//
// Bad options stop the VM. A VM that we do not know keeps its stock natives, with one line on
// standard error.
void start(JNIEnv* env, std::string_view option_text);

// Says so once, however many ways in have found it.
void warn_of_stock_natives(const Error& cause);

}  // namespace hotprims::native
