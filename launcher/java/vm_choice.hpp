#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "launcher/java/dialect.hpp"
#include "launcher/java/options.hpp"
#include "prims/base/result.hpp"

// A JDK can hold several VMs. Its jvm.cfg lists them, the default first, and an option such as
// -server chooses one. Errors are in the JDK's words.
namespace hotprims::launcher {

// A line of jvm.cfg.
struct KnownVm {
  enum class Kind { kKnown, kAlias, kWarn, kIgnore, kError };

  std::string option;  // such as -server
  Kind kind = Kind::kKnown;
  std::string alias_of;

  [[nodiscard]] std::string name() const { return option.substr(option.empty() ? 0 : 1); }
};

// `file` is for messages. The list is never empty.
Result<std::vector<KnownVm>> parse_jvm_cfg(std::string_view text, std::string_view file,
                                           Dialect dialect, Warnings& warnings);

// Takes the options that choose a VM out of `arguments`, and gives the folder of its libjvm.so: a
// name within the JDK, or with a slash in it, a path. `alternate` is $JDK_ALTERNATE_VM.
Result<std::string> choose_vm(const std::vector<KnownVm>& vms, Arguments& arguments,
                              std::optional<std::string_view> alternate, Dialect dialect,
                              Warnings& warnings);

// JDK 8's launcher takes a machine with two processors and about 2 GB for a server.
bool is_server_class_machine();

}  // namespace hotprims::launcher
