#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "prims/base/result.hpp"

// Child processes that may print anything, crash or hang. Each has no input and a process group of
// its own, which is killed when the child ends or its time is up.
namespace hotprims::launcher {

struct ChildOutcome {
  enum class End { kExited, kSignalled, kTimedOut };

  End end = End::kExited;
  int code = 0;     // the exit status, or the signal
  std::string out;  // the first 64 MiB of standard output
  std::string err;  // and of standard error

  [[nodiscard]] bool succeeded() const { return end == End::kExited && code == 0; }

  // Completes a sentence: "exited with status 3".
  [[nodiscard]] std::string describe_end() const;
};

struct Command {
  std::vector<std::string> arguments;      // the first is the program, which PATH may lead to
  std::vector<std::string> environment{};  // changes to ours: "NAME=value" sets, "NAME" unsets
  std::chrono::milliseconds timeout = std::chrono::minutes(1);
};

// A program that cannot be started exits with status 127, and says why on standard error.
Result<ChildOutcome> run_child(const Command& command);

// Runs `body` in a copy of this process, which must have one thread. It returns the exit status.
Result<ChildOutcome> run_forked(const std::function<int()>& body,
                                std::chrono::milliseconds timeout);

}  // namespace hotprims::launcher
