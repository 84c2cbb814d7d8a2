#pragma once

#include <string>
#include <string_view>

#include "tools/live/process.hpp"

namespace hotprims::live {

// Has the JVM load the library as an agent, unless it has it already, and gives the library's reply
// to `request`. It acts as the JVM's user, within the JVM's view of the files, and leaves none.
Result<std::string> ask_by_attaching(const Process& process, std::string_view request);

}  // namespace hotprims::live
