#pragma once

#include <string>

#include "launcher/jdk/jdk.hpp"
#include "tools/classes/source.hpp"

namespace hotprims::classes {

// A jar in a war in an ear is two levels deep.
inline constexpr int kDeepestNesting = 8;

// What the archives within one archive may come to, all levels together.
inline constexpr std::uint64_t kMostNestedBytes = std::uint64_t{4} << 30U;

// Opens a folder, a class file, a jar or other zip file, a jmod, or a JDK's lib/modules. Errors
// start with the path.
Result<SourcePtr> open(const std::string& path);

// Opens an archive that is an entry of another source.
Result<SourcePtr> open(const Entry& archive);

// The JDK's own classes: lib/modules, or rt.jar on JDK 8.
Result<SourcePtr> open_jdk(const launcher::Jdk& jdk);

// Whether walk() would enter a file of this name: .jar, .war, .ear or .jmod.
bool is_archive_name(std::string_view name);

// Visits every file of `source`, and in place of an archive among them, the files within it.
void walk(const Source& source, const Visitor& visit);

}  // namespace hotprims::classes
