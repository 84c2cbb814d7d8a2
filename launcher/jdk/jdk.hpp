#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "prims/base/result.hpp"
#include "prims/vm/release.hpp"

namespace hotprims::launcher {

// A JDK or a JRE on disk. Nothing of it has been loaded.
struct Jdk {
  std::filesystem::path home;  // with all links followed
  std::filesystem::path lib;   // the folder of libjava.so and jvm.cfg
  int release = 0;
  std::string reason;  // how it was found, for a person to read

  [[nodiscard]] bool has_modules() const { return vm::Release{release}.has_modules(); }
  [[nodiscard]] std::filesystem::path java() const { return home / "bin/java"; }
  [[nodiscard]] std::filesystem::path libjli() const;
};

// The JDK at `java_home`, the value of JAVA_HOME.
Result<Jdk> jdk_at(std::string_view java_home);

// The JDK of the first `java` in the folders of `path`. One that is really hotprims-java, such as
// the file `self`, is passed over.
Result<Jdk> jdk_on_path(std::string_view path, const std::filesystem::path& self);

// The JDK at $JAVA_HOME, or if that is unset or empty, the one on $PATH.
Result<Jdk> find_jdk();

}  // namespace hotprims::launcher
