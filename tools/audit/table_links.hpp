#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "tools/audit/class_index.hpp"
#include "tools/audit/report.hpp"
#include "tools/audit/row_owners.hpp"
#include "tools/audit/ties.hpp"

namespace hotprims::audit {

// What one library registers: by the tables in its data, and by what --load saw.
class TableLinks {
 public:
  // `is_reachable`: the VM, or another library, can call into this one.
  TableLinks(const LibraryFile& file, const ClassIndex& classes, const Ties& ties,
             bool is_reachable);

  [[nodiscard]] std::optional<Verdict> link(const NativeClass& type, const Method& method) const;

  // For a method that nothing links: the row that was meant for it.
  [[nodiscard]] std::optional<Verdict> near_miss(const NativeClass& type,
                                                 const Method& method) const;

  // For a method that nothing links: whether a table built at run time could.
  [[nodiscard]] bool names_method(const NativeClass& type, const Method& method) const;
  [[nodiscard]] bool may_build_table_for(const NativeClass& type) const;

  // The classes that the library may register natives of, since it has their names or exports.
  [[nodiscard]] const ClassSet& named() const { return named_; }

  // It has the name of a class that this one may have been shaded from, as Netty's libraries have.
  [[nodiscard]] bool names_unshaded(const NativeClass& type) const;

  // The classes for which link() can have an answer.
  [[nodiscard]] Names linked_classes() const;

  // The rows that fit no native method.
  [[nodiscard]] const std::vector<Item>& stray_rows() const { return stray_rows_; }

 private:
  using Key = std::pair<std::string, TableRow>;

  void note_classes(const ClassIndex& classes);
  void note_registrations(const Loaded& loaded);
  void note_strays(const RowRun& run, const std::vector<RowOwners>& owners);
  void add_stray(std::string class_name, const TableRow& row, bool is_certain);
  [[nodiscard]] const NativeClass* likeliest_class(const TableRow& row, const NativeClass* before,
                                                   const NativeClass* after) const;
  [[nodiscard]] const Method* meant_by(const TableRow& row, std::string_view class_name) const;
  [[nodiscard]] std::optional<Verdict> row_under_other_name(const NativeClass& type) const;
  [[nodiscard]] bool may_prefix(std::string_view name, const NativeClass& type) const;
  [[nodiscard]] bool has_returned() const;
  [[nodiscard]] bool may_still_register(const NativeClass& type) const;

  const LibraryFile& file_;
  const Inputs& inputs_;
  const Ties& ties_;
  bool is_reachable_;
  bool names_absent_class_ = false;
  bool has_native_that_registers_ = false;
  ClassSet named_;
  ClassSet with_export_;
  ClassSet with_initialiser_;  // an exported method with a name such as initNative
  std::set<TableRow> rows_;
  std::map<Key, bool> in_table_;  // true if code that can run uses such a table
  std::set<Key> registered_;
  std::vector<Item> stray_rows_;
  std::map<const Method*, Verdict> misdescribed_;
};

}  // namespace hotprims::audit
