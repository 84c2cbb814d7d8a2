#pragma once

#include <sched.h>
#include <sys/resource.h>

#include <cstdint>

namespace hotprims::os {

inline void yield() { sched_yield(); }

// It takes no system call.
inline int current_core() { return sched_getcpu(); }

// One turn of a spin loop: leaves the core's resources to its sibling hyperthread.
inline void spin_pause() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#elifdef __aarch64__
  asm volatile("yield");
#endif
}

// Whether the calling thread keeps all ordinary threads off its core for as long as it runs.
inline bool is_real_time() {
  constexpr int kDeadline = 6;  // SCHED_DEADLINE, which older headers lack
  const int policy = sched_getscheduler(0) & ~SCHED_RESET_ON_FORK;
  return policy == SCHED_FIFO || policy == SCHED_RR || policy == kDeadline;
}

// How often the calling thread has lost its core to another thread.
inline std::int64_t context_switches() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw + usage.ru_nivcsw;
}

}  // namespace hotprims::os
