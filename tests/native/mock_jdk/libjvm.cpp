// A VM that is not HotSpot. It uses no C++ header, so that it builds for musl too.

extern "C" {

int puts(const char* line);

void JVM_StartThread(void* /*env*/, void* /*thread*/) { puts("the VM started a thread"); }

int JVM_FindSignal(const char* /*name*/) { return 15; }

}  // extern "C"
