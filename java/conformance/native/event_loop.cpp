// A stand-in for Netty's native epoll transport, which waits in the same two ways. It is built
// twice: under a name like a shaded Netty's, and under another.

#include <jni.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

// libc may lack it.
extern "C" int weak_epoll_pwait2(int, epoll_event*, int, const timespec*,
                                 const void*) __asm__("epoll_pwait2") __attribute__((weak));

extern "C" JNIEXPORT void Java_hotprims_conformance_programs_NativeLoop_waitFor(JNIEnv* /*env*/,
                                                                                jclass /*type*/,
                                                                                jchar way,
                                                                                jint millis) {
  const int epoll = epoll_create1(0);
  epoll_event event{};
  const timespec timeout{.tv_sec = 0, .tv_nsec = millis * 1'000'000L};
  if (way == 'm' || &weak_epoll_pwait2 == nullptr ||
      (weak_epoll_pwait2(epoll, &event, 1, &timeout, nullptr) < 0 && errno == ENOSYS)) {
    epoll_wait(epoll, &event, 1, millis);
  }
  close(epoll);
}
