#pragma once

// Other libraries in the process may export the same names as we do.
namespace hotprims::native {

// The function `name` of the first copy of hotprims that the process has loaded, which may be
// `own`. Null if that copy is of an older release, and has none.
void* in_first_copy(const char* name, void* own);

// Many an agent's Agent_OnAttach calls its own Agent_OnLoad, or the other way round. If we are
// preloaded, the dynamic linker leads that call to `own`. This mends the call, and gives the
// function that it was meant for. Null if no library makes such a call.
void* take_back_call(const char* name, void* own);

}  // namespace hotprims::native
