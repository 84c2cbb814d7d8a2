#pragma once

#include <cstdio>
#include <string_view>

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

 private:
  void write(const std::string& text, bool is_timed);

  std::FILE* out_ = nullptr;
  Nanos last_;
};

}  // namespace hotprims::launcher
