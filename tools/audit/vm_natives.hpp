#pragma once

#include <string_view>

namespace hotprims::audit {

// Whether HotSpot binds or compiles this native method itself, with no library.
bool is_bound_by_vm(std::string_view class_name, std::string_view method);

}  // namespace hotprims::audit
