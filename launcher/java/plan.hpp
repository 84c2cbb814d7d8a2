#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "launcher/java/dialect.hpp"
#include "launcher/java/options.hpp"
#include "prims/base/result.hpp"

namespace hotprims::launcher {

// The numbers are those of sun.launcher.LauncherHelper.
enum class Mode { kNothing = 0, kClass = 1, kJar = 2, kModule = 3, kSource = 4 };

enum class Stream { kStdout, kStderr };

enum class Usage { kNone, kConcise, kFull, kExtra };

// In bytes, and zero where the command line does not say.
struct Sizes {
  std::int64_t stack = 0;
  std::int64_t initial_heap = 0;
  std::int64_t max_heap = 0;
};

// What a `java` command line asks for.
struct LaunchPlan {
  Arguments vm_options;  // in the order that the JDK's launcher gives them
  Sizes sizes;

  Mode mode = Mode::kNothing;
  std::string target;  // the main class, jar or module
  Arguments arguments;
  bool is_dry_run = false;
  bool wants_splash_from_jar = false;  // which makes the launcher open the jar

  // Reports, in the order in which they are made. Some end the launch: see reports.cpp.
  std::optional<std::string> settings;  // the whole -XshowSettings option
  bool shows_resolved_modules = false;
  bool lists_modules = false;
  std::optional<std::string> described_module;
  bool shows_version = false;
  bool prints_version = false;
  bool prints_own_version = false;
  bool has_work_done_by_vm = false;  // validating modules, or dumping an archive
  Usage usage = Usage::kNone;
  Stream stream = Stream::kStderr;  // for the version and the usage

  std::optional<std::string> full_version;  // the option that asks for it. No VM starts.
  bool is_mistaken = false;                 // The launch goes on, but ends with status 1.
};

// `class_path` is $CLASSPATH. An error is in the JDK's words.
Result<LaunchPlan> plan_launch(const Arguments& arguments,
                               std::optional<std::string_view> class_path, Dialect dialect,
                               Warnings& warnings);

}  // namespace hotprims::launcher
