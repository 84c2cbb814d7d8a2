#pragma once

// A thread of our own, which the program should not be able to notice.
namespace hotprims::os {

// Starts a detached thread that takes no signal. False if the system refuses.
[[nodiscard]] bool start_side_thread(void* (*run)(void*), void* argument);

// For that thread to call. From then on it never preempts another thread as it wakes. And from
// Linux 5.9 on it has an empty table of descriptors, so the files that it opens take none of the
// program's.
void step_aside();

// For a thread that has stepped aside: whether it gets a core at once when it wakes. This tells a
// busy machine from an idle one where no file does. It takes a millisecond or more.
bool finds_a_free_core();

}  // namespace hotprims::os
