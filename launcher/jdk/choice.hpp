#pragma once

#include <filesystem>
#include <string_view>

#include "launcher/jdk/jdk.hpp"
#include "prims/base/result.hpp"

// Which JDK the user means.
namespace hotprims::launcher {

// The JDK at `java_home`, the value of JAVA_HOME.
Result<Jdk> jdk_at(std::string_view java_home);

// The JDK of the first `java` in the folders of `path`. One that is really hotprims-java, such as
// the file `self`, is passed over. One that is no part of a JDK, such as a version manager's
// script, is run to see which JDK it leads to.
Result<Jdk> jdk_on_path(std::string_view path, const std::filesystem::path& self);

// The JDK at $JAVA_HOME. If that is unset or empty, or leads only to us, the one on $PATH.
Result<Jdk> find_jdk();

}  // namespace hotprims::launcher
