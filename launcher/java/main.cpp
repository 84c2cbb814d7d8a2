// hotprims-java: a `java` that starts the VM itself, with libhotprims.so in place.

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>
#include <vector>

#include "launcher/java/command_line.hpp"
#include "launcher/java/jar.hpp"
#include "launcher/java/jdk.hpp"
#include "launcher/java/run.hpp"
#include "prims/os/environment.hpp"

namespace hotprims::launcher {
namespace {

using os::variable;

void print(std::string_view text, Stream stream) {
  std::fwrite(text.data(), 1, text.size(), stream == Stream::kStdout ? stdout : stderr);
}

Result<int> launch(const LaunchPlan& plan) {
  // To run without them would be to run another program than the user meant.
  if (!trim(variable("JDK_JAVA_OPTIONS").value_or("")).empty()) {
    return error("JDK_JAVA_OPTIONS is not supported. Use JAVA_TOOL_OPTIONS or the command line");
  }
  std::error_code failure;
  const auto self = std::filesystem::canonical("/proc/self/exe", failure);
  if (failure) return error("cannot find its own file: ", failure.message());
  const auto libjvm = BOOST_OUTCOME_TRYX(find_libjvm(self));
  return run(plan, self.parent_path().parent_path() / "lib/libhotprims.so", libjvm);
}

int main(std::span<const std::string_view> arguments) {
  const auto planned = plan_launch(arguments, variable("CLASSPATH"));
  if (!planned) {
    print(planned.error().message + "\n", Stream::kStderr);
    return EXIT_FAILURE;
  }
  const LaunchPlan& plan = planned.value();
  if (plan.help || plan.asked_for_nothing) {
    print(kUsage, plan.help.value_or(Stream::kStderr));
    return plan.help ? EXIT_SUCCESS : EXIT_FAILURE;
  }
  if (const auto jar = plan.mode == Mode::kJar ? check_jar(plan.target) : success(); !jar) {
    print(jar.error().message + "\n", Stream::kStderr);
    return EXIT_FAILURE;
  }
  const auto status = launch(plan);
  if (status) return status.value();
  print(concat("hotprims-java: ", status.error().message, "\n"), Stream::kStderr);
  return EXIT_FAILURE;
}

}  // namespace
}  // namespace hotprims::launcher

int main(int argc, char** argv) {
  const std::vector<std::string_view> arguments(argv + 1, argv + argc);
  return hotprims::launcher::main(arguments);
}
