#pragma once

#include <algorithm>

#include "tests/support/workshop.hpp"

namespace hotprims::testing {

// What test sources start with. ON_LOAD(code) defines a JNI_OnLoad that runs `code` with an `env`.
inline constexpr std::string_view kPrelude = R"(
  #include <jni.h>
  #include <stdlib.h>
  #include <string.h>
  #include <unistd.h>
  #define EXPORT(name) extern "C" JNIEXPORT void name() {}
  static void f() {}
  #define ROW(name, descriptor) {(char*)name, (char*)descriptor, (void*)f}
  #define ON_LOAD(...) extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void*) { \
    JNIEnv* env; vm->GetEnv((void**)&env, JNI_VERSION_1_8); __VA_ARGS__; return JNI_VERSION_1_8; }
  #define REGISTER(name, ...) { static JNINativeMethod rows[] = {__VA_ARGS__}; \
    jclass type = env->FindClass(name); \
    if (!type || env->RegisterNatives(type, rows, sizeof rows / sizeof *rows)) return JNI_ERR; }
)";

struct Audited {
  int status;
  std::string text;
  Words verdicts;  // sorted, as in "FINDING [hidden] p/A.f()V"
};

inline Audited audit(Words arguments, Words environment = {}) {
  arguments.insert(arguments.begin(), {"audit", "-v"});
  const auto tool = run_tool(std::move(arguments), std::move(environment));
  EXPECT_EQ(tool.end, launcher::ChildOutcome::End::kExited) << tool.describe_end();
  Audited audited{tool.code, tool.out + tool.err, {}};
  for (const std::string_view line : split(tool.out, '\n')) {
    const std::size_t space = line.find(' ');
    if (space == 0 || space == std::string_view::npos || line[space + 1] != '[') continue;
    audited.verdicts.emplace_back(line.substr(0, line.find(" in /")));
  }
  std::ranges::sort(audited.verdicts);
  return audited;
}

inline Words starting_with(Words verdicts, std::string_view start) {
  std::erase_if(verdicts, [start](const std::string& line) { return !line.starts_with(start); });
  return verdicts;
}

}  // namespace hotprims::testing
