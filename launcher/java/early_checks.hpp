#pragma once

#include <string>

#include "launcher/java/dialect.hpp"
#include "launcher/java/options.hpp"
#include "launcher/jdk/jdk.hpp"
#include "prims/base/result.hpp"

// What the JDK's launcher refuses before it starts a VM, in its words.
namespace hotprims::launcher {

// Refuses a file that cannot be read, is no zip archive, or has no well-formed manifest.
Result<void> check_jar(const Jdk& jdk, const std::string& path);

// The first pass of a launcher that looks ahead. It finds these faults even after a -version.
Result<void> look_ahead(const Jdk& jdk, Dialect dialect, const Arguments& arguments,
                        Warnings& warnings);

}  // namespace hotprims::launcher
