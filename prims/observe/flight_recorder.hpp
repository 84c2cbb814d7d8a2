#pragma once

#include <jni.h>

#include "prims/base/result.hpp"

// Follows the Flight Recorder's settings for the VM's ThreadSleep and ThreadPark events. However a
// recording starts, they reach the VM through these natives of jdk.jfr.internal.JVM.
namespace hotprims::observe {

// Has `bind` called once, when the recorder has been set up.
void when_flight_recorder_starts(void (*bind)(JNIEnv*));

// Every thread start reports here: the recorder's set-up ends by starting a thread.
void notice_flight_recorder(JNIEnv* env, jobject starting_thread);

// Call once, before the natives are bound.
Result<void> prepare_flight_recorder(JNIEnv* env);

// Call once they are bound. The settings that were found then take effect.
void follow_flight_recorder(JNIEnv* env);

// The first parameter is an instance up to JDK 21 and then the class. The VM ignores it.
void Jfr_setEnabled(JNIEnv* env, jobject jvm, jlong event, jboolean enabled);
jboolean Jfr_setThreshold(JNIEnv* env, jobject jvm, jlong event, jlong ticks);
jdouble Jfr_getTimeConversionFactor(JNIEnv* env, jobject jvm);

}  // namespace hotprims::observe
