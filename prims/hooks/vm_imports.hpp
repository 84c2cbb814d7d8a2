#pragma once

#include <pthread.h>
#include <sched.h>

#include "prims/base/result.hpp"
#include "prims/os/shared_library.hpp"

// The calls that libjvm makes to libc as it waits and wakes, led through us. Each behaves as
// before, except in a wait that the calling thread has announced.
namespace hotprims::hooks {

Result<void> redirect_vm_imports(const os::SharedLibrary& libjvm);

int cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex);
int cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* timeout);
int cond_signal(pthread_cond_t* condition);
int cond_broadcast(pthread_cond_t* condition);
int yield();

// What those pass on to: libc, or another tool that came between the VM and libc before us.
inline constinit decltype(&cond_wait) next_cond_wait = &pthread_cond_wait;
inline constinit decltype(&cond_timedwait) next_cond_timedwait = &pthread_cond_timedwait;
inline constinit decltype(&cond_signal) next_cond_signal = &pthread_cond_signal;
inline constinit decltype(&cond_broadcast) next_cond_broadcast = &pthread_cond_broadcast;
inline constinit decltype(&yield) next_yield = &sched_yield;

}  // namespace hotprims::hooks
