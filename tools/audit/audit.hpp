#pragma once

#include <string>
#include <vector>

// `hotprims audit`
namespace hotprims::audit {

struct Request {
  std::vector<std::string> inputs;
  std::vector<std::string> libraries;
  std::string target;  // empty for this machine
  bool load = false;
  int load_timeout_seconds = 30;
  bool json = false;
  bool verbose = false;
};

// Returns the exit status.
int run(const Request& request);

}  // namespace hotprims::audit
