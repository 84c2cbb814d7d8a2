#include "prims/policy/config.hpp"

#include <fnmatch.h>

namespace hotprims::policy {

bool Config::selects(const char* thread_name) const {
  for (std::size_t pattern = 0; pattern < thread_patterns.size(); ++pattern) {
    if (matches(pattern, thread_name)) return true;
  }
  return thread_patterns.empty();
}

bool Config::matches(std::size_t pattern, const char* thread_name) const {
  return fnmatch(thread_patterns[pattern].c_str(), thread_name, 0) == 0;
}

}  // namespace hotprims::policy
