#pragma once

#include <string>
#include <string_view>

#include "prims/base/result.hpp"
#include "prims/base/time.hpp"

// How another process asks this one something: through a file in memory, which one of our threads
// holds open and sleeps on. It has no name and is no socket. The asker opens it under /proc, which
// the kernel allows to the same user and to root, from any mount or network namespace.
namespace hotprims::os {

// By these the asker finds it. A new layout needs a new name.
inline constexpr const char* kMailboxThread = "hotprims status";
inline constexpr const char* kMailboxFile = "hotprims-mailbox-1";

using Answerer = std::string (*)(std::string_view request);

// Starts that thread. `answer` runs on it, and so has none of the program's descriptors. If the
// system refuses the thread or the file, there is no mailbox.
void serve_mailbox(Answerer answer);

// `path` leads to that file. A request that has not been taken in time is withdrawn.
Result<std::string> ask_mailbox(const std::string& path, std::string_view request, Nanos patience);

}  // namespace hotprims::os
