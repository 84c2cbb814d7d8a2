#pragma once

#include <cstdio>
#include <string_view>

#include "launcher/java/plan.hpp"
#include "prims/base/text.hpp"
#include "prims/base/time.hpp"

namespace hotprims::launcher {

// Tells each step of the launch and the time that it took, if the environment asks for that.
class Trace {
 public:
  explicit Trace(Nanos start);

  // Whether it was the JDK's own variable that asked.
  [[nodiscard]] bool is_jdk_debug() const { return out_ == stdout; }

  // A step that has just ended.
  template <typename... Parts>
  void step(const Parts&... parts) {
    if (out_ != nullptr) write(concat(parts...), true);
  }

  // More about the last step.
  template <typename... Parts>
  void detail(const Parts&... parts) {
    if (out_ != nullptr) write(concat("  ", parts...), false);
  }

  // One of the lines of the JDK's own trace that tools read. Only the JDK's variable gives them.
  template <typename... Parts>
  void jdk_line(const Parts&... parts) {
    if (is_jdk_debug()) write_line(concat(parts...));
  }

  void command_line(const std::string& program, const Arguments& expanded);
  void plan(const LaunchPlan& plan);

 private:
  void write(const std::string& text, bool is_timed);
  void write_line(const std::string& line);

  std::FILE* out_ = nullptr;
  Nanos last_;
};

}  // namespace hotprims::launcher
