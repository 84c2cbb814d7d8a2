#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "launcher/audit/inputs.hpp"
#include "launcher/audit/report.hpp"

namespace hotprims::audit {

// What one library registers: by the tables in its data, and by what --load saw.
//
// A table does not name its class. It is taken to be for a class that has its rows as natives, and
// that the library names, for FindClass, or has an export for.
class TableLinks {
 public:
  // `is_reachable`: the VM, or another library, can call into this one.
  TableLinks(const LibraryFile& file, const Inputs& inputs, bool is_reachable);

  [[nodiscard]] std::optional<Verdict> link(const NativeClass& type, const Method& method) const;

  // For a method that nothing links: the row that was meant for it.
  [[nodiscard]] std::optional<Verdict> near_miss(const NativeClass& type,
                                                 const Method& method) const;

  // For a method that nothing links: whether a table built at run time could.
  [[nodiscard]] bool names_method(const NativeClass& type, const Method& method) const;
  [[nodiscard]] bool may_build_table_for(const NativeClass& type) const;

  // The rows that fit no native method.
  [[nodiscard]] const std::vector<Item>& stray_rows() const { return stray_rows_; }

 private:
  using Classes = std::vector<const NativeClass*>;
  using Key = std::pair<std::string, TableRow>;

  void read_run(const RowRun& run, const std::map<TableRow, Classes>& declarers,
                const std::map<TableRow, std::size_t>& copies);
  void note_strays(const RowRun& run, const std::vector<Classes>& owners,
                   const std::map<TableRow, Classes>& declarers);
  [[nodiscard]] Item stray(std::string class_name, const TableRow& row, bool is_certain) const;
  [[nodiscard]] std::optional<Verdict> row_under_other_name(const NativeClass& type) const;
  [[nodiscard]] bool has_export_for(const NativeClass& type) const;
  [[nodiscard]] bool may_still_register(const NativeClass& type) const;

  const LibraryFile& file_;
  const Inputs& inputs_;
  bool is_reachable_;
  bool names_absent_class_ = false;
  bool has_export_that_registers_ = false;
  std::set<const NativeClass*> named_;
  std::set<TableRow> rows_;
  std::set<Key> in_table_;
  std::set<Key> registered_;
  std::vector<Item> stray_rows_;
  std::map<std::pair<std::string, std::string>, Verdict> by_stray_name_;
};

}  // namespace hotprims::audit
