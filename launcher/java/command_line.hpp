#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prims/base/result.hpp"

namespace hotprims::launcher {

// The numbers are those of sun.launcher.LauncherHelper.
enum class Mode { kNothing = 0, kClass = 1, kJar = 2, kModule = 3 };

enum class Stream { kStdout, kStderr };

// What a `java` command line asks for.
struct LaunchPlan {
  std::vector<std::string> vm_options;  // in the order that the JDK's launcher gives them
  Mode mode = Mode::kNothing;
  std::string target;  // the main class, jar or module
  std::vector<std::string> arguments;
  std::size_t stack_size = 0;                  // of the main thread, or zero for the VM's default
  std::optional<std::string> memory_tracking;  // the value of -XX:NativeMemoryTracking
  std::optional<Stream> version;
  std::optional<Stream> help;
  bool asked_for_nothing = false;
};

// `class_path` is $CLASSPATH. An error's message is the whole text to print.
Result<LaunchPlan> plan_launch(std::span<const std::string_view> arguments,
                               std::optional<std::string_view> class_path);

extern const std::string_view kUsage;

}  // namespace hotprims::launcher
