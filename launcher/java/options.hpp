#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hotprims/native_method.hpp"
#include "launcher/java/dialect.hpp"

// The options that the launcher itself knows. All others are the VM's.
namespace hotprims::launcher {

using Arguments = std::vector<std::string>;

// Lines for standard error that do not stop the launch.
using Warnings = std::vector<std::string>;

enum class Action {
  kClassPath,
  kJar,
  kModule,
  kSource,
  kModuleOption,  // for the VM, which wants it as one word
  kSetting,       // the same, and the VM says if its value is missing
  kRename,        // to `text`
  kRenameOld,     // the same, with a warning
  kAddX,          // -mx1g is -Xmx1g
  kAddXOld,       // the same, with a warning
  kProfile,
  kIgnore,
  kWithdrawn,
  kSplash,
  kDryRun,
  kListModules,
  kDescribeModule,
  kValidateModules,
  kShowResolvedModules,
  kShowSettings,
  kShowVersion,
  // These end the command line.
  kVersion,
  kOwnVersion,
  kFullVersion,
  kHelp,
  kExtraHelp,
};

struct Option {
  enum class Form {
    kWord,
    kPrefix,  // the value follows the name, as in -splash:file
    kValue,   // the value is the next argument. That of a long option may follow an = instead.
  };

  std::string_view name;
  Form form;
  Action action;
  std::string_view text = {};  // for kValue, what the value is. Else what the VM is given.
  Releases releases = kAllReleases;
};

// Null if the argument is none of this release's launcher options.
const Option* find_option(std::string_view argument, Dialect dialect);

// Whether the next argument is this one's value.
bool takes_next(std::string_view argument, Dialect dialect);

// The places of the options up to the first argument that is neither an option nor its value, and
// of that argument, which may be past the end.
struct Front {
  std::vector<std::size_t> options;
  std::size_t end = 0;
};
Front front_of(const Arguments& arguments, Dialect dialect);

}  // namespace hotprims::launcher
