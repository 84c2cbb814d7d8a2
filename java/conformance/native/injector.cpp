// A library to preload, which brings in its agent as the injectors of monitoring products do: by
// adding to JAVA_TOOL_OPTIONS, in a process that every sign shows to be java.

#include <sys/prctl.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

bool is_java() {
  std::array<char, 16> name{};
  prctl(PR_GET_NAME, name.data());
  const std::string java = "java";
  return name.data() == java && program_invocation_short_name == java &&
         std::filesystem::read_symlink("/proc/self/exe").filename() == java;
}

[[gnu::constructor]] void inject() {
  std::fprintf(stderr, "injector in %s\n", is_java() ? "java" : program_invocation_short_name);
  if (!is_java()) return;
  const char* const old = std::getenv("JAVA_TOOL_OPTIONS");
  setenv("JAVA_TOOL_OPTIONS", (std::string(old != nullptr ? old : "") + " -Dinjected").c_str(), 1);
}

}  // namespace
