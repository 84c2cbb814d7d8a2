#pragma once

// `hotprims doctor`
namespace hotprims::doctor {

struct Request {
  bool json = false;
};

// Returns the exit status: 0 if the tables bind, 1 if they do not, and 2 if nothing could be run.
int run(const Request& request);

}  // namespace hotprims::doctor
