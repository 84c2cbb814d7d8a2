// The entry points of java.lang.Thread that have nothing to do with waiting.

#include "prims/jvm/jvm.hpp"
#include "prims/observe/flight_recorder.hpp"
#include "prims/vm/stock.hpp"

namespace hotprims::prims {

using vm::call_stock;

// Life cycle and scheduling: these make, find or change the VM's own JavaThread, under its locks.

void JVM_StartThread(JNIEnv* env, jobject thread) {
  observe::notice_flight_recorder(env, thread);
  call_stock<&JVM_StartThread>(env, thread);
}

jboolean JVM_IsThreadAlive(JNIEnv* env, jobject thread) {
  return call_stock<&JVM_IsThreadAlive>(env, thread);
}

void JVM_SuspendThread(JNIEnv* env, jobject thread) { call_stock<&JVM_SuspendThread>(env, thread); }

void JVM_ResumeThread(JNIEnv* env, jobject thread) { call_stock<&JVM_ResumeThread>(env, thread); }

void JVM_SetThreadPriority(JNIEnv* env, jobject thread, jint priority) {
  call_stock<&JVM_SetThreadPriority>(env, thread, priority);
}

// Releases differ in how they shorten a name to the kernel's 15 bytes.
void JVM_SetNativeThreadName(JNIEnv* env, jobject thread, jstring name) {
  call_stock<&JVM_SetNativeThreadName>(env, thread, name);
}

jobjectArray JVM_GetAllThreads(JNIEnv* env, jclass type) {
  return call_stock<&JVM_GetAllThreads>(env, type);
}

jlong JVM_GetNextThreadIdOffset(JNIEnv* env, jclass type) {
  return call_stock<&JVM_GetNextThreadIdOffset>(env, type);
}

// State that compiled code reads straight from the JavaThread. The JIT ignores any rebinding of
// these, so a version of our own could only disagree with it.

jobject JVM_CurrentThread(JNIEnv* env, jclass type) {
  return call_stock<&JVM_CurrentThread>(env, type);
}

jobject JVM_CurrentCarrierThread(JNIEnv* env, jclass type) {
  return call_stock<&JVM_CurrentCarrierThread>(env, type);
}

void JVM_SetCurrentThread(JNIEnv* env, jobject carrier, jobject thread) {
  call_stock<&JVM_SetCurrentThread>(env, carrier, thread);
}

jboolean JVM_IsInterrupted(JNIEnv* env, jobject thread, jboolean clear) {
  return call_stock<&JVM_IsInterrupted>(env, thread, clear);
}

jobjectArray JVM_ScopedValueCache(JNIEnv* env, jclass type) {
  return call_stock<&JVM_ScopedValueCache>(env, type);
}

void JVM_SetScopedValueCache(JNIEnv* env, jclass type, jobjectArray cache) {
  call_stock<&JVM_SetScopedValueCache>(env, type, cache);
}

void JVM_EnsureMaterializedForStackWalk(JNIEnv* env, jclass type, jobject value) {
  call_stock<&JVM_EnsureMaterializedForStackWalk>(env, type, value);
}

// Stacks and locks: only the VM can walk compiled frames and read a lock word.

jboolean JVM_HoldsLock(JNIEnv* env, jclass type, jobject monitor) {
  return call_stock<&JVM_HoldsLock>(env, type, monitor);
}

jint JVM_CountStackFrames(JNIEnv* env, jobject thread) {
  return call_stock<&JVM_CountStackFrames>(env, thread);
}

jobjectArray JVM_DumpThreads(JNIEnv* env, jclass type, jobjectArray threads) {
  return call_stock<&JVM_DumpThreads>(env, type, threads);
}

jobject JVM_GetStackTrace(JNIEnv* env, jobject thread) {
  return call_stock<&JVM_GetStackTrace>(env, thread);
}

jobject JVM_FindScopedValueBindings(JNIEnv* env, jclass type) {
  return call_stock<&JVM_FindScopedValueBindings>(env, type);
}

}  // namespace hotprims::prims
