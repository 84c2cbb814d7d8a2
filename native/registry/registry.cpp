#include "native/registry/registry.hpp"

#include <utility>

#include "hotprims/register_natives.hpp"
#include "native/registry/vm_rows.hpp"
#include "prims/base/log.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::native {

Result<Registry> Registry::check(JNIEnv* env, std::span<const Table* const> tables, int release,
                                 const os::SharedLibrary& exporter) {
  Registry registry;
  for (const Table* table : tables) {
    if (!table->releases.include(release)) continue;
    jclass type = BOOST_OUTCOME_TRYX(vm::find_class(env, table->class_name));
    std::vector<VmRow> vm_rows;
    if (table->source == Source::kExported) {
      vm_rows = exported_rows(env, type, *table, release, exporter);
    } else {
      vm_rows = BOOST_OUTCOME_TRYX(registered_rows(env, type));
    }
    auto matches = BOOST_OUTCOME_TRYX(match_rows(*table, release, vm_rows));
    registry.tables_.push_back({table, type, std::move(matches)});
  }
  return registry;
}

Result<void> Registry::bind(JNIEnv* env) const {
  // One of our functions may call the stock function of any row, so all come first.
  for (const CheckedTable& checked : tables_) {
    for (const Match& match : checked.matches) *match.row->stock = match.stock_function;
  }
  for (const auto& [table, type, matches] : tables_) {
    for (const Match& match : matches) {
      const NativeMethod& method = match.row->method;
      if (const auto refusal = register_row(env, type, table->class_name, method)) {
        return error(*refusal);
      }
      if (log::is_open()) {
        log::note(concat("bound ", table->class_name, ".", method.name, method.descriptor, " (",
                         describe(match.row->role), ")"));
      }
    }
  }
  return success();
}

}  // namespace hotprims::native
