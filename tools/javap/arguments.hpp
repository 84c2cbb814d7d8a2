#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/javap/listing/listing.hpp"

namespace hotprims::javap {

// Where to look for classes.
struct Places {
  std::optional<std::string> class_path;
  std::optional<std::string> boot_class_path;
  std::optional<std::string> module_path;
  std::optional<std::string> upgrade_module_path;
  std::optional<std::string> system;  // the home of a JDK, or "none"
  std::optional<std::string> module;
  int release = 0;  // for multi-release jars
};

struct Request {
  Style style;
  Places places;
  std::vector<std::string_view> classes;
  bool help = false;
  bool version = false;
  std::optional<std::string> warning;
};

struct UsageError {
  std::string message;
  bool suggests_help = true;
};

// The request holds views of the arguments.
Result<Request, UsageError> parse_arguments(std::span<const std::string_view> arguments);

std::string_view help_text();

}  // namespace hotprims::javap
