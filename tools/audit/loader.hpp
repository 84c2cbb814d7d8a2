#pragma once

#include <vector>

#include "tools/audit/platform.hpp"
#include "tools/audit/report.hpp"
#include "tools/audit/target.hpp"

namespace hotprims::audit {

// Every JVM can find these, though the dynamic loader alone cannot.
bool is_library_of_jdk(std::string_view name);

// Why `library` would not load into a JVM on the target, as the dynamic loader would find. Of
// `given`, it may need any for the same platform: the program is taken to load those first.
std::vector<Verdict> try_loading(const PlacedLibrary& library, const GivenLibraries& given,
                                 Target& target);

}  // namespace hotprims::audit
