#pragma once

// A thread of our own, which the program should not be able to notice.
namespace hotprims::os {

// Starts a detached thread that takes no signal. False if the system refuses.
[[nodiscard]] bool start_side_thread(void* (*run)(void*), void* argument);

// For that thread to call. As far as the system allows, it then preempts no other thread as it
// wakes, and has an empty table of descriptors, so that the files which it opens take none of the
// program's.
void step_aside();

// Whether the calling thread has a core to itself when it wakes. This tells a busy machine from an
// idle one where no file does. It takes half a millisecond or more.
bool finds_a_free_core();

}  // namespace hotprims::os
