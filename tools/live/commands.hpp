#pragma once

#include <string>
#include <vector>

// `hotprims attach`, `set` and `status`. Each returns the exit status.
namespace hotprims::live {

struct Request {
  int pid = 0;  // none
  std::vector<std::string> options;
  bool json = false;
  bool watch = false;
};

int attach(const Request& request);
int set(const Request& request);
int status(const Request& request);

}  // namespace hotprims::live
