// What the JDK's native library does as a VM starts.

extern "C" {

void JVM_StartThread(void* env, void* thread);
int JVM_FindSignal(const char* name);

void (*start0)(void*, void*) = &JVM_StartThread;  // as in Thread.c's table

// OpenJ9 starts its threads in a way of its own.
int start_up(bool starts_thread) {
  if (starts_thread) start0(&starts_thread, nullptr);  // That stands for a JNIEnv.
  return JVM_FindSignal("TERM") + JVM_FindSignal("INT");
}

}  // extern "C"
