#include "launcher/audit/table_links.hpp"

#include <algorithm>

#include "launcher/audit/jni_name.hpp"

namespace hotprims::audit {
namespace {

TableRow row_for(const Method& method) { return {method.name, method.descriptor}; }

bool has_word(std::string_view text, std::string_view word) {
  return text.find(word) != std::string_view::npos;
}

std::string dotted(std::string name) {
  std::replace(name.begin(), name.end(), '/', '.');
  return name;
}

// The native that has the row's name, if there is one.
const Method* namesake(const Inputs& inputs, std::string_view class_name, const TableRow& row) {
  const auto type = std::partition_point(inputs.classes.begin(), inputs.classes.end(),
                                         [&](const NativeClass& c) { return c.name < class_name; });
  if (type == inputs.classes.end() || type->name != class_name) return nullptr;
  const auto method = std::partition_point(type->natives.begin(), type->natives.end(),
                                           [&](const Method& m) { return m.name < row.name; });
  return method != type->natives.end() && method->name == row.name ? &*method : nullptr;
}

}  // namespace

TableLinks::TableLinks(const LibraryFile& file, const Inputs& inputs, bool is_reachable)
    : file_(file), inputs_(inputs), is_reachable_(is_reachable) {
  const Library& library = file.library;
  has_export_that_registers_ =
      std::any_of(library.exports.begin(), library.exports.end(),
                  [](const std::string& name) { return has_word(name, "egister"); });
  if (file.loaded) {
    for (const auto& [class_name, row, was_accepted] : file.loaded->registrations) {
      if (!was_accepted) stray_rows_.push_back(stray(class_name, row, true));
      if (was_accepted) registered_.emplace(class_name, row);
      has_export_that_registers_ |= has_word(row.name, "egister");
    }
  }

  std::map<TableRow, std::size_t> copies;
  for (const RowRun& run : library.runs) {
    for (const TableRow& row : run) ++copies[row];
    rows_.insert(run.begin(), run.end());
  }
  std::map<TableRow, Classes> declarers;
  for (const NativeClass& type : inputs.classes) {
    if (library.registers == Library::Registers::kNever) break;
    if (library.strings.has(type.name) || library.strings.has(dotted(type.name)) ||
        has_export_for(type)) {
      named_.insert(&type);
    }
    for (const Method& method : type.natives) {
      if (rows_.contains(row_for(method))) declarers[row_for(method)].push_back(&type);
    }
  }
  const auto& class_names = library.strings.class_names();
  names_absent_class_ = std::any_of(class_names.begin(), class_names.end(), [&](const auto& name) {
    return !inputs.class_names.contains(name);
  });
  for (const RowRun& run : library.runs) read_run(run, declarers, copies);
  for (const Item& item : stray_rows_) {
    by_stray_name_.emplace(std::pair(item.class_name, item.method), item.verdict);
  }
}

void TableLinks::read_run(const RowRun& run, const std::map<TableRow, Classes>& declarers,
                          const std::map<TableRow, std::size_t>& copies) {
  std::vector<Classes> owners(run.size());
  std::map<const NativeClass*, int> score;
  for (std::size_t i = 0; i < run.size(); ++i) {
    const auto found = declarers.find(run[i]);
    if (found == declarers.end()) continue;
    for (const NativeClass* type : found->second) {
      if (!named_.contains(type)) continue;
      owners[i].push_back(type);
      ++score[type];
    }
  }
  for (std::size_t i = 0; i < run.size(); ++i) {
    // With more classes than rows, a row is for the class that fits most of its neighbours.
    Classes& classes = owners[i];
    std::stable_sort(classes.begin(), classes.end(),
                     [&](const auto* a, const auto* b) { return score[a] > score[b]; });
    if (classes.size() > copies.at(run[i])) {
      const int best = score[classes.front()];
      std::erase_if(classes, [&](const NativeClass* type) { return score[type] < best; });
    }
    for (const NativeClass* type : classes) in_table_.emplace(type->name, run[i]);
  }
  // The VM has tables for classes that only its tests use. After --load we know and need not guess.
  const bool was_loaded = file_.loaded && file_.loaded->end == Loaded::End::kReturned;
  if (!file_.library.is_vm && is_reachable_ && (!was_loaded || has_export_that_registers_)) {
    note_strays(run, owners, declarers);
  }
}

void TableLinks::note_strays(const RowRun& run, const std::vector<Classes>& owners,
                             const std::map<TableRow, Classes>& declarers) {
  std::vector<const NativeClass*> next_owner(run.size() + 1);
  for (std::size_t i = run.size(); i-- > 0;) {
    next_owner[i] = owners[i].empty() ? next_owner[i + 1] : owners[i].front();
  }
  const auto& class_names = file_.library.strings.class_names();
  const NativeClass* before = nullptr;
  for (std::size_t i = 0; i < run.size(); ++i) {
    if (!owners[i].empty()) before = owners[i].front();
    const NativeClass* const after = next_owner[i];
    const bool is_enclosed = before != nullptr && before == after;
    if (!owners[i].empty() || !run[i].has_function) continue;
    if (declarers.contains(run[i]) && !is_enclosed) continue;

    const NativeClass* owner = before != nullptr ? before : after;
    const auto has_namesake = [&](const NativeClass* type) {
      return type != nullptr && namesake(inputs_, type->name, run[i]) != nullptr;
    };
    if (!has_namesake(owner) && has_namesake(after)) owner = after;
    if (owner == nullptr) {
      const auto found = std::find_if(named_.begin(), named_.end(), has_namesake);
      if (found != named_.end()) owner = *found;
    }
    if (owner != nullptr) {
      // At the edge of a run, the row may be of the next table, whose class we were not given.
      stray_rows_.push_back(
          stray(owner->name, run[i], is_enclosed || has_namesake(owner) || !names_absent_class_));
    } else if (!class_names
                    .empty()) {  // Otherwise the table is for the JDK, or for who knows what.
      stray_rows_.push_back(
          stray(class_names.size() == 1 ? class_names.front() : "", run[i], !names_absent_class_));
    }
  }
}

Item TableLinks::stray(std::string class_name, const TableRow& row, bool is_certain) const {
  const std::string has = concat("a RegisterNatives table has ", row.name, row.descriptor);
  Verdict verdict{Status::kFinding, "stale-row", file_.name};
  if (!is_certain) {
    verdict.status = Status::kUnknown;
    verdict.kind = "absent-class";
    verdict.cause = "a RegisterNatives table has this row, perhaps for a class that was not given";
    verdict.fix = "Give the jar that has the class too. If a shrinker removed it, keep it.";
  } else if (const Method* const method = namesake(inputs_, class_name, row)) {
    verdict.kind = "wrong-descriptor";
    verdict.cause = concat(has, ", and the class has ", method->name, method->descriptor,
                           ", so registration throws NoSuchMethodError");
    verdict.fix = concat("Give the row the descriptor ", method->descriptor,
                         ", or restore the method's declaration.");
  } else {
    verdict.cause = concat(has, ", and the class has no such native method, so registration ",
                           "throws NoSuchMethodError");
    verdict.fix =
        "Remove the row. Or, if a shrinker removed the method, keep it: "
        "-keepclasseswithmembers class * { native <methods>; }";
  }
  return {std::move(class_name), row.name, row.descriptor, "", std::move(verdict)};
}

std::optional<Verdict> TableLinks::link(const NativeClass& type, const Method& method) const {
  const Key key{type.name, row_for(method)};
  if (registered_.contains(key)) return Verdict{Status::kLinked, "registered", file_.name};
  if (!in_table_.contains(key) || !may_still_register(type)) return std::nullopt;
  return Verdict{Status::kLinked, file_.library.is_vm ? "vm" : "table", file_.name};
}

std::optional<Verdict> TableLinks::near_miss(const NativeClass& type, const Method& method) const {
  const auto stray = by_stray_name_.find({type.name, method.name});
  if (stray != by_stray_name_.end() && stray->second.status == Status::kFinding) {
    return stray->second;
  }
  if (in_table_.contains({type.name, row_for(method)})) {
    return Verdict{
        Status::kFinding,
        "table-not-registered",
        file_.name,
        "",
        is_reachable_ ? "a table has the method, but JNI_OnLoad did not register it"
                      : "a table has the method, but the library exports no JNI_OnLoad",
        "Export JNI_OnLoad, and have it pass every row of the table to RegisterNatives."};
  }
  if (!rows_.contains(row_for(method)) || named_.contains(&type)) return std::nullopt;
  return row_under_other_name(type);
}

std::optional<Verdict> TableLinks::row_under_other_name(const NativeClass& type) const {
  if (is_jdk_class(type.name)) return std::nullopt;
  for (const std::string& old_name : file_.library.strings.class_names()) {
    if (simple_name(old_name) != simple_name(type.name) || inputs_.class_names.contains(old_name)) {
      continue;
    }
    if (file_.library.reads_own_path && type.name.ends_with(old_name) && !file_.loaded) break;
    return Verdict{Status::kFinding,
                   "renamed",
                   file_.name,
                   "",
                   concat("the library registers the method for the class name ", old_name,
                          ": the class has been shaded, moved or renamed"),
                   concat("Keep the class as ", old_name,
                          " (exclude it from relocation and obfuscation), or rebuild the library "
                          "to look for ",
                          type.name, ".")};
  }
  return std::nullopt;
}

bool TableLinks::names_method(const NativeClass& type, const Method& method) const {
  const Library& library = file_.library;
  if (library.is_vm || !may_still_register(type) || !library.strings.has(method.name)) return false;
  // The class's name may be put together at run time, but the JDK does not do that.
  return named_.contains(&type) ||
         (!is_jdk_class(type.name) && (library.has_on_load || rows_.contains(row_for(method))));
}

bool TableLinks::may_build_table_for(const NativeClass& type) const {
  const Library& library = file_.library;
  if (library.registers == Library::Registers::kNever || !may_still_register(type) ||
      is_jdk_class(type.name)) {
    return false;
  }
  // Even names can be put together at run time. So a call of RegisterNatives that no table accounts
  // for could be for anything, and one for a class that we see nothing else for is likely.
  if (library.registers == Library::Registers::kProbably && library.runs.empty()) {
    return library.has_on_load || has_export_that_registers_;
  }
  const auto row = in_table_.lower_bound({type.name, {}});
  const bool has_row = row != in_table_.end() && row->first == type.name;
  return library.has_on_load && !has_row && !has_export_for(type) &&
         (named_.contains(&type) || library.runs.empty());
}

bool TableLinks::has_export_for(const NativeClass& type) const {
  return std::any_of(type.natives.begin(), type.natives.end(), [&](const Method& method) {
    const auto& exports = file_.library.exports;
    return !exports.empty() &&
           (exports.contains(short_name(type.name, method.name).value_or("")) ||
            exports.contains(long_name(type.name, method.name, method.descriptor).value_or("")));
  });
}

// Once JNI_OnLoad has returned, only a native method can register more, such as registerNatives().
bool TableLinks::may_still_register(const NativeClass& type) const {
  if (!file_.loaded || file_.loaded->end != Loaded::End::kReturned) return is_reachable_;
  return has_export_that_registers_ ||
         std::any_of(type.natives.begin(), type.natives.end(), [&](const Method& method) {
           return has_word(method.name, "nit") &&
                  file_.library.exports.contains(short_name(type.name, method.name).value_or(""));
         });
}

}  // namespace hotprims::audit
