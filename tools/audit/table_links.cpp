#include "tools/audit/table_links.hpp"

#include <algorithm>

#include "tools/audit/jni_name.hpp"

namespace hotprims::audit {
namespace {

TableRow row_for(const Method& method) { return {method.name, method.descriptor}; }

}  // namespace

TableLinks::TableLinks(const LibraryFile& file, const ClassIndex& classes, const Ties& ties,
                       bool is_reachable)
    : file_(file), inputs_(classes.inputs()), ties_(ties), is_reachable_(is_reachable) {
  const Library& library = file.library;
  for (const RowRun& run : library.runs) rows_.insert(run.begin(), run.end());
  if (library.registers != Library::Registers::kNever) note_classes(classes);
  if (file.loaded) note_registrations(*file.loaded);

  const auto owners = find_owners(library.runs, classes, named_);
  for (std::size_t run = 0; run < owners.size(); ++run) {
    for (std::size_t i = 0; i < owners[run].size(); ++i) {
      for (const NativeClass* type : owners[run][i].classes) {
        const FoundRow& row = library.runs[run][i];
        in_table_[{type->name, row}] |= !row.is_orphan;
      }
    }
  }
  // The VM has tables for classes that only its tests use. After --load we know and need not guess.
  if (library.is_vm || !is_reachable || (has_returned() && !has_native_that_registers_)) return;
  for (std::size_t run = 0; run < owners.size(); ++run) note_strays(library.runs[run], owners[run]);
}

void TableLinks::note_classes(const ClassIndex& classes) {
  const Library& library = file_.library;
  named_ = classes.named_in(library.strings);
  for (const NativeClass* type : classes.exported_by(library.exports)) {
    for (const Method& method : type->natives) {
      if (!library.exports_method(type->name, method.name, method.descriptor)) continue;
      named_.insert(type);  // The VM hands the class to the function.
      with_export_.insert(type);
      if (method.name.contains("init") || method.name.contains("Init")) {
        with_initialiser_.insert(type);
      }
      has_native_that_registers_ |= method.name.contains("egister");
    }
  }
  for (const std::string& name : library.strings.class_names()) {
    names_absent_class_ |= !inputs_.has_class(name);
    for (const NativeClass* type : inputs_.lineage(name)) named_.insert(type);
  }
}

void TableLinks::note_registrations(const Loaded& loaded) {
  for (const Registration& seen : loaded.registrations) {
    if (!seen.was_accepted) continue;
    has_native_that_registers_ |=
        seen.row.name.contains("egister") && !is_jdk_class(seen.class_name);
    for (const NativeClass* type : inputs_.lineage(seen.class_name)) {
      if (type->declares(seen.row)) {
        registered_.emplace(type->name, seen.row);
        break;
      }
    }
  }
  for (const Registration& seen : loaded.registrations) {
    if (!seen.was_accepted) add_stray(seen.class_name, seen.row, true);
  }
}

// A row that no class owns is taken to be of the same table as its neighbours.
void TableLinks::note_strays(const RowRun& run, const std::vector<RowOwners>& owners) {
  std::vector<const NativeClass*> next_owner(run.size() + 1);
  for (std::size_t i = run.size(); i-- > 0;) {
    next_owner[i] = owners[i].classes.empty() ? next_owner[i + 1] : owners[i].classes.front();
  }
  const NativeClass* before = nullptr;
  for (std::size_t i = 0; i < run.size(); ++i) {
    const NativeClass* const after = next_owner[i];
    if (!owners[i].classes.empty()) before = after;
    const bool is_enclosed = before != nullptr && before == after;
    if (!owners[i].classes.empty() || !run[i].has_function || run[i].is_orphan) continue;
    if (owners[i].fits_unnamed_class && !is_enclosed) continue;

    const NativeClass* const owner = is_enclosed ? before : likeliest_class(run[i], before, after);
    // At the edge of a run, the row may be of the next table, whose class we were not given.
    const bool is_certain = is_enclosed || !names_absent_class_ ||
                            (owner != nullptr && meant_by(run[i], owner->name) != nullptr);
    const auto& class_names = file_.library.strings.class_names();
    if (owner != nullptr) {
      add_stray(owner->name, run[i], is_certain);
    } else if (!class_names.empty()) {  // Otherwise the table is for the JDK, or we cannot tell.
      add_stray(class_names.size() == 1 ? class_names.front() : "", run[i], is_certain);
    }
  }
}

// `before` and `after` own the nearest rows, and may be null.
const NativeClass* TableLinks::likeliest_class(const TableRow& row, const NativeClass* before,
                                               const NativeClass* after) const {
  const auto is_meant = [&](const NativeClass* type) {
    return type != nullptr && meant_by(row, type->name) != nullptr;
  };
  if (is_meant(before)) return before;
  if (is_meant(after)) return after;
  const auto found = std::ranges::find_if(named_, is_meant);
  if (found != named_.end()) return *found;
  return before != nullptr ? before : after;
}

// A native of the row's name that has no row of its own.
const Method* TableLinks::meant_by(const TableRow& row, std::string_view class_name) const {
  for (const NativeClass* type : inputs_.lineage(class_name)) {
    for (const Method& method : type->natives_named(row.name)) {
      const Key key{type->name, row_for(method)};
      if (!registered_.contains(key) && !in_table_.contains(key)) return &method;
    }
  }
  return nullptr;
}

void TableLinks::add_stray(std::string class_name, const TableRow& row, bool is_certain) {
  const std::string has = concat("a RegisterNatives table has ", row.name, row.descriptor);
  Verdict verdict{Status::kFinding, "stale-row", file_.name};
  if (!is_certain) {
    verdict.status = Status::kUnknown;
    verdict.kind = "absent-class";
    verdict.cause = "a RegisterNatives table has this row, perhaps for a class that was not given";
    verdict.fix = "Give the jar that has the class too. If a shrinker removed it, keep it.";
  } else if (const Method* const method = meant_by(row, class_name)) {
    verdict.kind = "wrong-descriptor";
    verdict.cause = concat(has, ", and the class has ", method->name, method->descriptor,
                           ", so registration throws NoSuchMethodError");
    verdict.fix = concat("Give the row the descriptor ", method->descriptor,
                         ", or restore the method's declaration.");
    misdescribed_.emplace(method, verdict);
  } else {
    verdict.cause = concat(has, ", and the class has no such native method, so registration ",
                           "throws NoSuchMethodError");
    verdict.fix =
        "Remove the row. Or, if a shrinker removed the method, keep it: "
        "-keepclasseswithmembers class * { native <methods>; }";
  }
  stray_rows_.push_back({std::move(class_name), row.name, row.descriptor, "", std::move(verdict)});
}

std::optional<Verdict> TableLinks::link(const NativeClass& type, const Method& method) const {
  const Key key{type.name, row_for(method)};
  if (registered_.contains(key)) return Verdict{Status::kLinked, "registered", file_.name};
  const auto row = in_table_.find(key);
  if (row == in_table_.end() || !row->second || !may_still_register(type)) return std::nullopt;
  return Verdict{Status::kLinked, file_.library.is_vm ? "vm" : "table", file_.name};
}

std::optional<Verdict> TableLinks::near_miss(const NativeClass& type, const Method& method) const {
  if (const auto row = misdescribed_.find(&method); row != misdescribed_.end()) return row->second;
  if (rows_.empty()) return std::nullopt;
  if (const auto row = in_table_.find({type.name, row_for(method)}); row != in_table_.end()) {
    const char* why = "JNI_OnLoad did not register it";
    if (!row->second) why = "nothing calls the function that uses the table";
    if (!is_reachable_) why = "the library exports no JNI_OnLoad";
    return Verdict{
        Status::kFinding,
        "table-not-registered",
        file_.name,
        "",
        concat("a table has the method, but ", why),
        "Export JNI_OnLoad, and have it pass every row of the table to RegisterNatives."};
  }
  if (!rows_.contains(row_for(method)) || named_.contains(&type)) return std::nullopt;
  return row_under_other_name(type);
}

std::optional<Verdict> TableLinks::row_under_other_name(const NativeClass& type) const {
  if (is_jdk_class(type.name)) return std::nullopt;
  for (const std::string& old_name : file_.library.strings.class_names()) {
    if (simple_name(old_name) != simple_name(type.name) || ties_.has_class_for(file_, old_name)) {
      continue;
    }
    if (may_prefix(old_name, type)) break;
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

// Whether the library may put a package before `name`, and so reach the class. After --load, only
// if it was seen to register a class in that package.
bool TableLinks::may_prefix(std::string_view name, const NativeClass& type) const {
  if (!file_.library.reads_own_path || !type.name.ends_with(name)) return false;
  const std::string_view prefix(type.name.data(), type.name.size() - name.size());
  return !file_.loaded || std::ranges::any_of(registered_, [prefix](const Key& key) {
    return key.first.starts_with(prefix);
  });
}

bool TableLinks::names_unshaded(const NativeClass& type) const {
  return file_.library.reads_own_path &&
         std::ranges::any_of(file_.library.strings.class_names(), [&type](const std::string& name) {
           return type.name.ends_with(name);
         });
}

Names TableLinks::linked_classes() const {
  Names names;
  for (const Key& key : registered_) names.insert(key.first);
  for (const auto& [key, is_used] : in_table_) names.insert(key.first);
  return names;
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
    return library.has_on_load || has_native_that_registers_;
  }
  const auto row = in_table_.lower_bound({type.name, {}});
  const bool has_row = row != in_table_.end() && row->first.first == type.name;
  return library.has_on_load && !has_row && !with_export_.contains(&type) &&
         (named_.contains(&type) || library.runs.empty());
}

bool TableLinks::has_returned() const {
  return file_.loaded && file_.loaded->end == Loaded::End::kReturned;
}

// Once JNI_OnLoad has returned, only a native method can register more, such as registerNatives().
bool TableLinks::may_still_register(const NativeClass& type) const {
  if (!has_returned()) return is_reachable_;
  return has_native_that_registers_ || with_initialiser_.contains(&type);
}

}  // namespace hotprims::audit
