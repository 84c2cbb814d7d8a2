#pragma once

#include <jni.h>

#include <span>
#include <vector>

#include "native/registry/match.hpp"
#include "native/registry/table.hpp"
#include "prims/base/result.hpp"
#include "prims/os/shared_library.hpp"

namespace hotprims::native {

// A group of tables whose every row has been checked against the running VM, and none yet bound.
// It holds local references, so it lives within one native call.
class Registry {
 public:
  // Tables for other releases are passed over. `exporter` has the functions of kExported tables.
  static Result<Registry> check(JNIEnv* env, std::span<const Table* const> tables, int release,
                                const os::SharedLibrary& exporter);

  // Notes each row's stock function and registers ours. Call it from under the JDK's own frames:
  // anywhere else, JDK 17 and later print a warning on the program's standard output.
  Result<void> bind(JNIEnv* env) const;

 private:
  struct CheckedTable {
    const Table* table;
    jclass type;
    std::vector<Match> matches;
  };

  std::vector<CheckedTable> tables_;
};

}  // namespace hotprims::native
