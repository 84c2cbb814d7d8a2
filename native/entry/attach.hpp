#pragma once

#include <jni.h>

#include <string_view>

namespace hotprims::native {

// What Agent_OnAttach does. `options` is what jcmd was given, or names the file of a request. It
// gives what jcmd shows as the return code: 0, 1 if the VM cannot be served, 2 for bad options.
jint attach(JavaVM* java_vm, std::string_view options);

}  // namespace hotprims::native
