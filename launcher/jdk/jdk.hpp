#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace hotprims::launcher {

// A JDK or a JRE on disk. Nothing of it has been loaded.
struct Jdk {
  std::filesystem::path home;  // with all links followed
  std::filesystem::path lib;   // the folder of libjava.so and jvm.cfg
  std::string reason;          // how it was found, for a person to read

  // It reads a file, and may load libjli.so to do so.
  [[nodiscard]] int release() const;

  [[nodiscard]] bool has_modules() const { return lib == home / "lib"; }
  [[nodiscard]] std::filesystem::path java() const { return home / "bin/java"; }
  [[nodiscard]] std::filesystem::path libjli() const;
};

// The JDK whose home is `folder`, if it is one.
std::optional<Jdk> jdk_in(const std::filesystem::path& folder, std::string reason);

// The JDK that has `program` in its bin folder, once all links are followed.
std::optional<Jdk> jdk_of(const std::filesystem::path& program, std::string reason);

}  // namespace hotprims::launcher
