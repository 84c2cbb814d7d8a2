#pragma once

#include <span>
#include <string_view>

namespace hotprims::native {

// The class files of java/boot, which the build puts into the library. Bridge is the last.
std::span<const std::string_view> boot_classes();

}  // namespace hotprims::native
