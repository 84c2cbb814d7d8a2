#pragma once

#include <poll.h>

#include "prims/wait/epoll_blocker.hpp"
#include "prims/wait/wait.hpp"

// The waits for descriptors. Each gives what the call that it stands for would, errno included.
namespace hotprims::wait {

// A selector's or an event loop's wait. `timeout` may be zero or kForever.
int select(const Epoll& epoll, Nanos timeout, Caller& caller);

// A socket's wait, which ends without the kernel's slack. It never spins, and so needs no budget.
int poll_without_slack(pollfd* descriptors, nfds_t count, Nanos timeout);

}  // namespace hotprims::wait
