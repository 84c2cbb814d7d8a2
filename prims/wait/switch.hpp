#pragma once

#include <atomic>

namespace hotprims::wait {

// While it is false, each new wait goes straight to the VM's own function. One that is under way
// ends as it was planned. The tables stay bound, since each rebinding would leak code cache.
inline constinit std::atomic<bool> is_switched_on{true};

inline bool is_off() { return !is_switched_on.load(std::memory_order_relaxed); }

}  // namespace hotprims::wait
