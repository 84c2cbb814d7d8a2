#pragma once

#include <jni.h>

#include "prims/base/result.hpp"

// Natives of sun.management.ThreadImpl. Each runs the JDK's own and then notes whether waits are
// being timed, or brings in the time that threads have slept outside the VM.
namespace hotprims::observe {

// Call once, before they are bound.
Result<void> prepare_management(JNIEnv* env);

void ThreadImpl_setContentionMonitoring(JNIEnv* env, jclass type, jboolean on);
void ThreadImpl_getThreadInfo(JNIEnv* env, jclass type, jlongArray ids, jint depth,
                              jobjectArray infos);
jobjectArray ThreadImpl_dumpThreads(JNIEnv* env, jclass type, jlongArray ids, jboolean monitors,
                                    jboolean synchronizers, jint depth);
void ThreadImpl_resetContentionTimes(JNIEnv* env, jclass type, jlong thread_id);

}  // namespace hotprims::observe
