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
  void** stock;                  // where to note the VM's function for this method
  const char* symbol = nullptr;  // that function's exported name, in a table of kExported rows
  bool optional = false;

  [[nodiscard]] constexpr Row exported_as(const char* name) const {
    Row row = *this;
    row.symbol = name;
    return row;
  }

  // For a method that only some updates of a release have.
  [[nodiscard]] constexpr Row if_present() const {
    Row row = *this;
    row.optional = true;
    return row;
  }
};

template <auto Function>
consteval Row row(const char* name, const char* descriptor, Releases releases, Role role) {
  return {native_method<Function>(name, descriptor, releases), role, &vm::stock_address<Function>};
}

// How a table's rows stand to the VM's.
enum class Coverage {
  kAllRegistered,   // every row that the class's registerNatives() registers, and no other
  kSomeRegistered,  // some of those
  kExported,        // instance or static methods that the VM binds to exported functions
};

// The natives of one Java class.
struct Table {
  const char* class_name;
  Releases releases;
  Coverage coverage;
  std::span<const Row> rows;
};

}  // namespace hotprims::native
