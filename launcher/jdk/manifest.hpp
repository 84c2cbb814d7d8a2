#pragma once

#include <string>
#include <string_view>

#include "launcher/jdk/jdk.hpp"
#include "prims/base/result.hpp"

namespace hotprims::launcher {

// The value of an attribute in the main section of a jar's manifest, or "" if it has none. The JDK
// exports the reader for Java agents. With it we accept just the jars that `java` does, and an
// error is in the words of `java`.
Result<std::string> manifest_attribute(const Jdk& jdk, const std::string& jar,
                                       std::string_view name);

}  // namespace hotprims::launcher
