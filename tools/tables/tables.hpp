#pragma once

#include <optional>
#include <string>

// `hotprims tables`
namespace hotprims::tables {

struct Request {
  std::optional<std::string> generate;  // a class name or a class file
  std::optional<std::string> class_path;
};

// Returns the exit status.
int run(const Request& request);

}  // namespace hotprims::tables
