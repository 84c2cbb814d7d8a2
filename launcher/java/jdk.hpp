#pragma once

#include <filesystem>
#include <string_view>

#include "prims/base/result.hpp"

namespace hotprims::launcher {

// The libjvm.so of the JDK at `java_home`, or if that is empty, of the first `java` in the folders
// of `path`. A `java` that is really `self`, this launcher, is passed over.
Result<std::filesystem::path> find_libjvm(std::string_view java_home, std::string_view path,
                                          const std::filesystem::path& self);

// The same, by $JAVA_HOME and $PATH.
Result<std::filesystem::path> find_libjvm(const std::filesystem::path& self);

}  // namespace hotprims::launcher
