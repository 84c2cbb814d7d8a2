#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "launcher/audit/library.hpp"
#include "launcher/audit/processor.hpp"
#include "launcher/audit/registration.hpp"
#include "prims/base/result.hpp"

// All that the audit reads, as plain values.
namespace hotprims::audit {

struct Method {
  std::string name;
  std::string descriptor;
  bool is_static = false;

  auto operator<=>(const Method&) const = default;
};

struct NativeClass {
  std::string name;
  std::vector<Method> natives;
  bool uses_jna = false;  // It calls Native.register, which binds natives to plain C functions.

  auto operator<=>(const NativeClass&) const = default;
};

struct LibraryFile {
  std::string name;   // for a person: "app.jar!/linux/libz.so"
  std::string place;  // its path within the jar or folder; empty for --lib
  Library library;
  std::filesystem::path on_disk{};  // for --load
  std::optional<Loaded> loaded{};

  [[nodiscard]] std::string file_name() const { return name.substr(name.rfind('/') + 1); }
};

struct UnreadFile {
  std::string name;
  std::string reason;
  bool is_damaged = false;  // Otherwise it is of another format.
};

struct Inputs {
  std::vector<NativeClass> classes;  // sorted. A name repeats only if the natives differ.
  std::set<std::string, std::less<>> class_names;  // of all classes, with natives or not
  std::vector<LibraryFile> libraries;
  std::vector<UnreadFile> unread;
  std::vector<std::string> class_path;  // for --load
};

// With a `scratch` folder, what a VM could not load from where it lies is copied there.
Result<Inputs> read_inputs(std::span<const std::string> paths,
                           std::span<const std::string> libraries,
                           const std::optional<std::filesystem::path>& scratch);

}  // namespace hotprims::audit
