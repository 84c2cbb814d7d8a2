#pragma once

#include <poll.h>
#include <sys/epoll.h>

#include <csignal>

#include "prims/wait/waiter.hpp"

// Our stand-ins for the calls with which the JDK's and Netty's native code waits for descriptors
// and writes to them. The tables in native/tables/imports.cpp bind them.
namespace hotprims::prims {

int Libc_epoll_wait(int epoll, epoll_event* events, int most, int millis);
int Libc_epoll_pwait2(int epoll, epoll_event* events, int most, const timespec* timeout,
                      const sigset_t* signals);
int Libc_poll(pollfd* descriptors, nfds_t count, int millis);

// libc has it only from 2.35 on, so it is looked up when it is bound.
inline constinit decltype(&Libc_epoll_pwait2) libc_epoll_pwait2 = nullptr;

// A request, a reply or a selector's wakeup may wake another thread, which may then answer.
template <auto Write, typename Result, typename... Arguments>
Result Libc_write(Arguments... arguments) {
  wait::Waiter* const waiter = wait::is_off() ? nullptr : wait::Waiter::existing();
  if (waiter == nullptr || !waiter->habits.hand_offs.is_next_wait_watched()) {
    return Write(arguments...);
  }
  const Nanos start = os::now();
  const Result result = Write(arguments...);
  if (result >= 0) waiter->habits.hand_offs.note_write(start, os::now());
  return result;
}

}  // namespace hotprims::prims
