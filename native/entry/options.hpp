#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "prims/base/result.hpp"
#include "prims/policy/config.hpp"

namespace hotprims::native {

struct Options {
  bool off = false;
  policy::Config config;

  // Each of these is done once, and takes a thread of the VM.
  std::optional<std::string> log;     // a path, or empty for standard error
  std::optional<std::string> report;  // the same
  bool jmx = false;
  bool redefine = false;
};

struct OptionSpec {
  std::string_view name;
  std::string_view usage;
  std::string_view meaning;

  // False if the value is bad. It is empty if the option came without an equals sign.
  bool (*apply)(Options& options, std::optional<std::string_view> value);
};

// The one table of options, for the parser, its messages and the check of the reference page.
std::span<const OptionSpec> option_specs();

// Parses "name=value,name,...", on top of `options`. A later option overrides an earlier one. An
// error names the bad option and lists the valid ones.
Result<Options> parse_options(std::string_view text, Options options = {});

// The options that would give it.
std::string describe(const policy::Config& config);

}  // namespace hotprims::native
