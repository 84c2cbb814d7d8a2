#pragma once

#include <string>
#include <vector>

#include "prims/base/result.hpp"

namespace hotprims::os {

// A library that stays loaded for the life of the process.
class SharedLibrary {
 public:
  // Loads the library at `path`, with dlopen's `flags`.
  static Result<SharedLibrary> load(const std::string& path, int flags);

  // The library of this soname or path, if the process has it already.
  static Result<SharedLibrary> loaded(const std::string& name);

  // The library that holds `address`.
  static Result<SharedLibrary> containing(const void* address);

  // Visits all that the process has, in the order of loading. Each is kept only for its visit.
  template <typename Visit>
  static void for_each(Visit visit) {
    for (const std::string& path : all_paths()) {
      if (const auto library = loaded(path)) {
        visit(library.value());
        library.value().close();
      }
    }
  }

  // One that somebody else has opened, and may close once the caller has returned.
  static SharedLibrary of(void* handle) { return SharedLibrary(handle); }

  template <typename T>
  [[nodiscard]] Result<T*> symbol(const char* name) const {
    void* const address = BOOST_OUTCOME_TRYX(address_of(name));
    return reinterpret_cast<T*>(address);
  }

  [[nodiscard]] std::string path() const;

  [[nodiscard]] void* handle() const { return handle_; }

  bool operator==(const SharedLibrary&) const = default;

 private:
  explicit SharedLibrary(void* handle) : handle_(handle) {}

  static std::vector<std::string> all_paths();
  void close() const;
  [[nodiscard]] Result<void*> address_of(const char* name) const;

  void* handle_;
};

}  // namespace hotprims::os
