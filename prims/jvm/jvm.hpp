#pragma once

#include <jni.h>

// Our entry points, under the names that they have in HotSpot's prims/jvm.cpp. The tables in
// native/ bind them. None is exported.
namespace hotprims::prims {

// Before JDK 21 only milliseconds reach the native. So the rewritten Thread.sleep(long, int) first
// passes `kSleepNanosTag + nanos`, which returns at once, and then the milliseconds. The tag is an
// arbitrary negative number, far from any that a program would pass by mistake.
inline constexpr jlong kSleepNanosTag = -0x4F00'0000'0000'0000;

// What the JDK's own code did with those nanoseconds.
enum class Rounding { kToNearest, kUp };
void note_stock_rounding(Rounding rounding);

// Adapters from JNI to the contracts in waits.hpp, which have HotSpot's names.
void Thread_sleep(JNIEnv* env, jclass type, jlong millis);
void Thread_sleepNanos(JNIEnv* env, jclass type, jlong nanos);
void Thread_interrupt(JNIEnv* env, jobject thread);
void Object_wait(JNIEnv* env, jobject monitor, jlong millis);
void Unsafe_park(JNIEnv* env, jobject unsafe, jboolean is_absolute, jlong time);

// Our own.
void JVM_Yield(JNIEnv* env, jclass type);

// Wrapped round the VM's.
void JVM_StartThread(JNIEnv* env, jobject thread);
void JVM_StopThread(JNIEnv* env, jobject thread, jobject throwable);

// Handed over to the VM's.
jboolean JVM_IsThreadAlive(JNIEnv* env, jobject thread);
void JVM_SuspendThread(JNIEnv* env, jobject thread);
void JVM_ResumeThread(JNIEnv* env, jobject thread);
void JVM_SetThreadPriority(JNIEnv* env, jobject thread, jint priority);
void JVM_SetNativeThreadName(JNIEnv* env, jobject thread, jstring name);
jobject JVM_CurrentThread(JNIEnv* env, jclass type);
jobject JVM_CurrentCarrierThread(JNIEnv* env, jclass type);
void JVM_SetCurrentThread(JNIEnv* env, jobject carrier, jobject thread);
jboolean JVM_IsInterrupted(JNIEnv* env, jobject thread, jboolean clear);
jboolean JVM_HoldsLock(JNIEnv* env, jclass type, jobject monitor);
jobjectArray JVM_GetAllThreads(JNIEnv* env, jclass type);
jlong JVM_GetNextThreadIdOffset(JNIEnv* env, jclass type);
jint JVM_CountStackFrames(JNIEnv* env, jobject thread);
jobjectArray JVM_DumpThreads(JNIEnv* env, jclass type, jobjectArray threads);
jobject JVM_GetStackTrace(JNIEnv* env, jobject thread);
jobjectArray JVM_ScopedValueCache(JNIEnv* env, jclass type);
void JVM_SetScopedValueCache(JNIEnv* env, jclass type, jobjectArray cache);
jobject JVM_FindScopedValueBindings(JNIEnv* env, jclass type);
void JVM_EnsureMaterializedForStackWalk(JNIEnv* env, jclass type, jobject value);

}  // namespace hotprims::prims
