#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "launcher/jdk/child.hpp"
#include "prims/os/environment.hpp"
#include "tests/support/temp_folder.hpp"
#include "tools/classfile/bytes.hpp"
#include "tools/classfile/class_file.hpp"
#include "tools/classfile/modified_utf8.hpp"
#include "tools/classfile/signature.hpp"

#define EXPECT_HAS(text, part) EXPECT_NE((text).find(part), std::string::npos) << (text)

namespace hotprims::testing {

using Words = std::vector<std::string>;

inline launcher::ChildOutcome run(Words arguments, Words environment = {}) {
  environment.emplace_back("LC_ALL=C.UTF-8");
  return launcher::run_child({std::move(arguments), std::move(environment)}).value();
}

inline launcher::ChildOutcome run_tool(Words arguments, Words environment = {}) {
  arguments.insert(arguments.begin(), HOTPRIMS_TOOL);
  return run(std::move(arguments), std::move(environment));
}

inline Words jdks_on_hand() {
  const auto homes = split(os::variable("HOTPRIMS_JDKS").value_or(HOTPRIMS_JDK), ':');
  return {homes.begin(), homes.end()};
}

// A class with only native methods, such as "add(II)I". They are static, unless a name starts
// with "this.". This takes names that javac would not.
inline std::string class_with_natives(std::string_view name, const Words& natives,
                                      std::string_view superclass = "java/lang/Object") {
  std::string bytes = "\xca\xfe\xba\xbe";
  const auto numbers = [&bytes](std::initializer_list<std::size_t> values) {
    for (const std::size_t value : values) {
      bytes += {static_cast<char>(value >> 8U), static_cast<char>(value)};
    }
  };
  const auto text = [&](std::string_view utf8) {
    const std::string modified = classfile::from_utf8(utf8);
    bytes += '\1';
    numbers({modified.size()});
    bytes += modified;
  };
  numbers({0, 52, 5 + 2 * natives.size()});
  for (const std::size_t index : {1U, 3U}) {
    text(index == 1 ? name : superclass);
    bytes += '\7';
    numbers({index});
  }
  for (std::string_view method : natives) {
    if (method.starts_with("this.")) method.remove_prefix(5);
    text(method.substr(0, method.find('(')));
    text(method.substr(method.find('(')));
  }
  numbers({classfile::kPublic, 2, 4, 0, 0, natives.size()});
  for (std::size_t i = 0; i < natives.size(); ++i) {
    const std::size_t is_static = natives[i].starts_with("this.") ? 0 : classfile::kStatic;
    numbers({classfile::kNative + is_static, 5 + 2 * i, 6 + 2 * i, 0});
  }
  numbers({0});
  return bytes;
}

// A folder in which a test makes classes and libraries.
class Workshop : public TempFolder {
 public:
  [[nodiscard]] std::string classes() const { return *this / "classes"; }

  void add_class(std::string_view name, const Words& natives) const {
    write(concat("classes/", name, ".class"), class_with_natives(name, natives));
  }

  [[nodiscard]] launcher::ChildOutcome try_to_compile(std::string_view library,
                                                      std::string_view source,
                                                      const Words& flags = {}) const {
    write("source.cpp", source);
    write(library);
    Words command{HOTPRIMS_CXX,
                  "-std=c++20",
                  "-shared",
                  "-fPIC",
                  *this / "source.cpp",
                  "-o",
                  *this / library,
                  concat("-I", HOTPRIMS_JDK, "/include"),
                  concat("-I", HOTPRIMS_JDK, "/include/linux"),
                  concat("-I", HOTPRIMS_SOURCE_DIR, "/native/include")};
    command.insert(command.end(), flags.begin(), flags.end());
    return run(command);
  }

  void compile(std::string_view library, std::string_view source, const Words& flags = {}) const {
    const auto compiler = try_to_compile(library, source, flags);
    EXPECT_TRUE(compiler.succeeded()) << compiler.err;
  }

  void pack(std::string_view folder, std::string_view jar) const {
    write(jar);
    EXPECT_TRUE(run({HOTPRIMS_CMAKE, "-E", "chdir", *this / folder, HOTPRIMS_CMAKE, "-E", "tar",
                     "cf", *this / jar, "--format=zip", "."})
                    .succeeded());
  }
};

// What a stock VM says when it loads `library` and calls every native of the classes.
inline std::string call_natives(const std::string& class_path, const std::string& library,
                                const Words& class_names, const std::string& jdk = HOTPRIMS_JDK) {
  Words command{jdk + "/bin/java",

                "-XX:TieredStopAtLevel=1",
                "-cp",
                concat(HOTPRIMS_ORACLE_JAR, ":", class_path),
                "CallNatives",
                library};
  for (const std::string& name : class_names) command.push_back(classfile::dotted(name));
  const auto java = run(command);
  EXPECT_TRUE(java.succeeded()) << java.out << java.err;
  return java.out;
}

}  // namespace hotprims::testing
