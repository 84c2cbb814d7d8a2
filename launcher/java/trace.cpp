#include "launcher/java/trace.hpp"

#include "prims/os/clock.hpp"
#include "prims/os/environment.hpp"

namespace hotprims::launcher {

Trace::Trace(Nanos start) : last_(start) {
  if (os::variable("_JAVA_LAUNCHER_DEBUG")) {
    out_ = stdout;
  } else if (const auto value = os::variable("HOTPRIMS_TRACE"); value > "" && value != "0") {
    out_ = stderr;
  }
}

void Trace::write(const std::string& text, bool is_timed) {
  const std::string time = is_timed ? concat((os::now() - last_) / 1us, " us") : "";
  std::fprintf(out_, "hotprims-java: %10s  %s\n", time.c_str(), text.c_str());
  std::fflush(out_);
  last_ = os::now();
}

}  // namespace hotprims::launcher
