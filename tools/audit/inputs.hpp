#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "prims/base/result.hpp"
#include "tools/audit/library.hpp"
#include "tools/audit/processor.hpp"
#include "tools/audit/registration.hpp"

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
  std::string superclass;
  std::vector<Method> natives;  // sorted
  bool uses_jna = false;  // It calls Native.register, which binds natives to plain C functions.
  Names origins{};        // the archives and folders that it was found in

  [[nodiscard]] std::span<const Method> natives_named(std::string_view method) const;
  [[nodiscard]] bool declares(const TableRow& row) const;

  // Copies from different places are the same class.
  [[nodiscard]] auto identity() const { return std::tie(name, superclass, natives, uses_jna); }
};

struct LibraryFile {
  std::string name;   // for a person: "app.jar!/linux/libz.so"
  std::string place;  // its path within the jar or folder; empty for --lib
  Library library;
  std::string origin{};             // that jar or folder
  std::filesystem::path on_disk{};  // unless it is in an archive, and there is no --load
  std::optional<Loaded> loaded{};

  [[nodiscard]] std::string file_name() const { return name.substr(name.rfind('/') + 1); }
  [[nodiscard]] std::string_view folder() const {
    return std::string_view(name).substr(0, name.contains('/') ? name.rfind('/') : 0);
  }
};

struct UnreadFile {
  std::string name;
  std::string reason;
  bool is_damaged = false;  // Otherwise it is of another format.
  Names jni_names{};        // what looks like "Java_..." or "JNI_OnLoad" in it
  std::string origin{};
};

struct Inputs {
  std::vector<NativeClass> classes;  // sorted. A name repeats only if the natives differ.
  std::map<std::string, std::string, std::less<>> superclasses;  // of every class, native or not
  std::vector<LibraryFile> libraries;
  std::vector<UnreadFile> unread;
  std::vector<std::string> class_path;  // for --load

  [[nodiscard]] bool has_class(std::string_view name) const { return superclasses.contains(name); }

  [[nodiscard]] std::span<const NativeClass> classes_named(std::string_view name) const;

  // The class and its ancestors, as far as they have natives. RegisterNatives searches them all.
  [[nodiscard]] std::vector<const NativeClass*> lineage(std::string_view name) const;
};

}  // namespace hotprims::audit
