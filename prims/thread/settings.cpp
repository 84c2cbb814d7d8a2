#include "prims/thread/settings.hpp"

#include <fnmatch.h>

#include <algorithm>

namespace hotprims::prims {
namespace {

bool fast_yield = false;

// Never freed, since daemon threads are still waiting while the process exits.
const std::vector<std::string>* thread_patterns = nullptr;

}  // namespace

void configure(const Settings& settings) {
  fast_yield = settings.fast_yield;
  delete thread_patterns;
  thread_patterns =
      settings.thread_patterns.empty() ? nullptr : new std::vector(settings.thread_patterns);
}

bool yield_is_fast() { return fast_yield; }

bool selects_all_threads() { return thread_patterns == nullptr; }

bool selects_thread(const char* name) {
  return selects_all_threads() || std::any_of(thread_patterns->begin(), thread_patterns->end(),
                                              [name](const std::string& pattern) {
                                                return fnmatch(pattern.c_str(), name, 0) == 0;
                                              });
}

}  // namespace hotprims::prims
