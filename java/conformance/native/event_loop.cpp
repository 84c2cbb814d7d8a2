// A stand-in for Netty's native epoll transport, which waits in the same three ways. It is built
// twice: under a name like a shaded Netty's, and under another.

#include <jni.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <cerrno>

// libc may lack it.
extern "C" int weak_epoll_pwait2(int, epoll_event*, int, const timespec*,
                                 const void*) __asm__("epoll_pwait2") __attribute__((weak));

extern "C" JNIEXPORT void Java_hotprims_conformance_programs_NativeLoop_waitFor(JNIEnv* /*env*/,
                                                                                jclass /*type*/,
                                                                                jchar way,
                                                                                jint millis) {
  const int epoll = epoll_create1(0);
  const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
  epoll_event event{.events = EPOLLIN, .data = {}};
  epoll_ctl(epoll, EPOLL_CTL_ADD, timer, &event);
  const itimerspec once{.it_interval = {},
                        .it_value = {.tv_sec = 0, .tv_nsec = millis * 1'000'000L}};

  if (way == 't') {
    timerfd_settime(timer, 0, &once, nullptr);
    epoll_wait(epoll, &event, 1, -1);
  } else if (way == 'm' || &weak_epoll_pwait2 == nullptr ||
             (weak_epoll_pwait2(epoll, &event, 1, &once.it_value, nullptr) < 0 &&
              errno == ENOSYS)) {
    epoll_wait(epoll, &event, 1, millis);
  }
  close(timer);
  close(epoll);
}
