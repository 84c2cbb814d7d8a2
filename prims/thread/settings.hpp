#pragma once

#include <string>
#include <vector>

namespace hotprims::prims {

struct Settings {
  bool fast_yield = false;

  // Only threads whose names match one of these glob patterns wait precisely. Empty means all.
  std::vector<std::string> thread_patterns;
};

// Call before any native is bound.
void configure(const Settings& settings);

bool yield_is_fast();
bool selects_all_threads();
bool selects_thread(const char* name);

}  // namespace hotprims::prims
