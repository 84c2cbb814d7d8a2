#pragma once

#include <span>

#include "hotprims/native_method.hpp"
#include "prims/vm/stock.hpp"

namespace hotprims::native {

// Who does a row's work.
enum class Role { kOwn, kWrapped, kVms };

constexpr const char* describe(Role role) {
  if (role == Role::kOwn) return "own";
  return role == Role::kWrapped ? "wrapped" : "the VM's";
}

struct Row {
  NativeMethod method;
  Role role;
  void** stock;                   // where to note the VM's function for this method
  const char* symbol = nullptr;   // that function's exported name, in a table of kExported rows
  bool (*is_needed)() = nullptr;  // null for a row that we can do without

  [[nodiscard]] constexpr Row exported_as(const char* name) const {
    Row row = *this;
    row.symbol = name;
    return row;
  }

  // We cannot do without this row's function, on a JDK of which `condition` holds. Of several rows
  // with one function, any will do.
  [[nodiscard]] constexpr Row needed(bool (*condition)() = &always) const {
    Row row = *this;
    row.is_needed = condition;
    return row;
  }

 private:
  static bool always() { return true; }
};

// The JDK is asked whether it has the method. `releases` is for one whose name and descriptor do
// not say enough.
template <auto Function>
consteval Row row(const char* name, const char* descriptor, Role role,
                  Releases releases = kAllReleases) {
  return {native_method<Function>(name, descriptor, releases), role, &vm::stock_address<Function>};
}

// How the VM binds a class's natives, and so where we learn of them.
enum class Source {
  kRegistered,  // by the class's registerNatives()
  kExported,    // to functions that a library exports
};

// The natives of one Java class.
struct Table {
  const char* class_name;
  Releases releases;
  Source source;
  std::span<const Row> rows;
};

}  // namespace hotprims::native
