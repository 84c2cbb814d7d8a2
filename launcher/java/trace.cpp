#include "launcher/java/trace.hpp"

#include <algorithm>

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

void Trace::command_line(const std::string& program, const Arguments& expanded) {
  jdk_line("Command line args:\nargv[0] = ", program);
  for (std::size_t i = 0; i < expanded.size(); ++i) jdk_line("argv[", i + 1, "] = ", expanded[i]);
}

void Trace::plan(const LaunchPlan& plan) {
  const auto list = [this](const char* own_name, const char* jdk_name, const Arguments& items) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (!is_jdk_debug()) detail(own_name, ": ", items[i]);
      jdk_line("    ", jdk_name, i < 10 ? "[ " : "[", i, "] = '", items[i], "'");
    }
  };
  list("option", "option", plan.vm_options);
  jdk_line("App's argc is ", plan.arguments.size());
  list("argument", "argv", plan.arguments);
}

void Trace::write(const std::string& text, bool is_timed) {
  constexpr std::size_t kTimeWidth = 10;
  const std::string time = is_timed ? concat((os::now() - last_) / 1us, " us") : "";
  const std::string padding(kTimeWidth - std::min(time.size(), kTimeWidth), ' ');
  write_line(concat("hotprims-java: ", padding, time, "  ", text));
  last_ = os::now();
}

void Trace::write_line(const std::string& line) {
  std::fprintf(out_, "%s\n", line.c_str());
  std::fflush(out_);
}

}  // namespace hotprims::launcher
